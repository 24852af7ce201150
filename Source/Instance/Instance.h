// One instance of the plugin or the app, without JUCE: what it has loaded and how it is set, the background
// work that follows a change, and the audio.
#pragma once

#include "Instance/Chore.h"
#include "Instance/EffectSlot.h"
#include "Instance/SavedState.h"
#include "Instance/Status.h"
#include "Instance/UndoHistory.h"

#include <chrono>

namespace longtail {

/// Unless it says otherwise, a method may be called from any thread but the audio thread, returns at once,
/// and reports trouble through `status` instead of throwing.
class Instance {
public:
    /// Starts as the first factory preset, but loads nothing until it is prepared or asked for its status.
    /// `onChange` is called, from any thread but a live audio thread, when `status` has news or settings have
    /// changed other than through `set`. The other arguments are for tests.
    explicit Instance(std::function<void()> onChange = {}, std::size_t embeddedBytes = largestEmbeddedBytes,
                      std::shared_ptr<Environment> environment = {});

    /// Does not wait for a file that does not answer.
    ~Instance() { closing_ = true; }

    // For the host.

    /// Never during `process`. Waits until there is something to play, or as `awaitLoading` does.
    void prepare(const BusFormat& format);

    /// Audio thread. At `Pace::live` it never allocates, locks or waits; at `Pace::offline` it first finishes
    /// pending work. The views have the prepared channel counts, and may be the same memory.
    void process(ConstChannels input, Channels output, Pace pace, std::optional<double> hostTempoBpm = {});

    /// Any thread, as VST3 hosts choose. Wait-free.
    void reset() { slot_.reset(); }

    /// Any thread. Wait-free. The tail leaves out the latency.
    double tailSeconds() const;
    std::size_t latencyFrames() const { return latencyFrames_; }

    /// Any thread. Wait-free. Goes up when the user changes what is saved, other than through `set`.
    std::uint64_t editCount() const { return editCount_; }

    /// Both wait as `awaitLoading` does; if that gives up, `save` gives what plays meanwhile. State that is
    /// refused is reported, and is what `save` gives back for as long as the instance has nothing of its own
    /// to lose.
    Bytes save();
    void restore(std::span<const std::byte> bytes);

    // Settings.

    /// Any thread. Wait-free.
    void set(Setting setting, float value);
    float get(Setting setting) const { return values_[static_cast<std::size_t>(setting)]; }
    Settings settings() const;

    void setDevice(const DeviceSetting& device);
    void setLatencyFrames(std::size_t frames);
    void setMixLocked(bool locked);

    /// Saved with the state, for the window's size and the like.
    void setEditorState(std::string text);

    // Loading. It happens in the background, while the old response plays on. The last request wins.

    enum class Misfit {
        refuse, ///< A response that does not fit the bus is an error.
        keep    ///< It is loaded, to be seen and exported, and the dry signal passes.
    };

    /// Reads just these files; `findSet` finds a file's partners.
    void load(ResponseSource source, Misfit misfit = Misfit::refuse);

    /// Reads the present response's channels another way. Needs no file.
    void setLayout(Layout layout, std::optional<std::size_t> channel = {});

    /// Settings and response change together. The bypass stays, and so does a locked mix.
    void applyPreset(Preset preset, Misfit misfit = Misfit::refuse);

    /// For a missing response: any of its files, at the new place. Refused unless the samples are the same.
    void relocate(const std::filesystem::path& file);

    /// What is now set, for `savePreset`, with the host's tempo if it has told one.
    Preset preset() const;

    /// Waits for the last request, unless its files have taken seconds to read and so may never answer.
    void awaitLoading();

    /// Waits until what has been loaded is shaped as it is set, and so has its tail.
    void awaitShaping();

    /// Waits, however long it takes, until every request so far has been carried out and can be heard.
    void finish();

    // Undo. Loading is remembered by itself; call `remember` before a user changes a setting.

    void remember();
    void undo();
    void redo();

    // For display.

    Status status();
    void dismissError();
    Statistics statistics() const { return slot_.statistics(); }
    Placement placement() const { return slot_.placement(); }

    /// The peaks since the last call.
    Levels takeLevels() { return slot_.takeLevels(); }

private:
    struct Request {
        ResponseSource source;
        std::shared_ptr<const KeptResponse> response; ///< If it need not be read.
        std::optional<Preset> preset;
        std::optional<std::uint32_t> checksum; ///< That the response must have.
        Misfit misfit = Misfit::refuse;
        bool byUser = true;
        std::chrono::steady_clock::time_point made = std::chrono::steady_clock::now();

        /// Whether it has been so long that its files may never answer.
        bool isOverdue() const {
            return !source.isBuiltin() && std::chrono::steady_clock::now() - made > std::chrono::seconds(3);
        }
    };

    /// What a shaper was made from.
    struct Fitting {
        std::shared_ptr<const KeptResponse> response;
        ResponseSource source;
        BusFormat format; ///< Its channels and rate.

        bool operator==(const Fitting&) const = default;
        std::shared_ptr<Shaper> makeShaper() const;
    };

    void edit(const std::function<void()>& apply);
    void announce() const;
    Settings settingsAtHostTempo() const;
    void refuse(std::span<const std::byte> bytes, const std::string& cause);

    void submit(Request request);
    void finishFirstLoad();
    void runRequest();
    std::shared_ptr<const KeptResponse> read(const Request& request);
    void refresh();
    void reshape(const Settings& settings);

    // These need the mutex held.
    Document document() const;
    void adopt(const Document& document);
    void step(const std::optional<Document>& document);
    void commit(const Request& request, const std::shared_ptr<const KeptResponse>& response);
    void noteUsersChange();
    void adoptSettings(const Preset& preset);
    Request presentRequest() const;
    void beginRequest(Request request);
    void requestAbsentResponse();
    void cancelRequest();

    const std::function<void()> onChange_;
    const std::size_t embeddedBytes_;

    std::array<std::atomic<float>, settingCount> values_;
    std::atomic<std::uint64_t> revision_ = 1; ///< Of the values.
    std::atomic<std::size_t> latencyFrames_ = 0;
    std::atomic<std::uint64_t> editCount_ = 0;
    std::atomic<float> hostTempoBpm_ = 0;
    std::atomic<bool> closing_ = false;

    mutable std::mutex mutex_;
    SavedState state_; ///< But for the settings and the latency, which are above.
    UndoHistory history_;
    Status status_; ///< The parts that are not in `state_`.
    Bytes refusedState_;
    std::string refusal_;
    bool hasOwnWork_ = false; ///< More than a factory preset, which a host may choose before it restores.
    bool prepared_ = false;
    std::shared_ptr<const Request> request_;
    std::pair<Fitting, std::shared_ptr<Shaper>> tried_; ///< So that the loader's work is not done again.

    // Only `refresh` uses these.
    Fitting fitting_;
    std::shared_ptr<Shaper> shaper_;
    Settings shapedWith_;
    std::optional<ShapedResponse> shaped_;
    std::string misfit_;
    std::string shapingError_;

    std::uint64_t playedRevision_ = 0; ///< The audio thread's own.

    EffectSlot slot_;
    Chore refreshing_; // The chores come last, so that they stop first.
    Chore loading_;
};

} // namespace longtail
