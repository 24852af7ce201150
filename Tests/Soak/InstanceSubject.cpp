// A plugin instance, with a host that automates and changes its bus, and a user who never rests.
#include "Core/Error.h"
#include "Files/ResponseLoader.h"
#include "Files/Scratch.h"
#include "Instance/Instance.h"
#include "Soak/Subject.h"

namespace longtail::test {
namespace {

struct ResponseFile {
    const char* name;
    std::size_t channels, frames;
    double sampleRateHz;
};

constexpr std::array responseFiles{
    ResponseFile{"cabinet.wav", 1, 300, 48'000}, ResponseFile{"booth.wav", 2, 4'000, 44'100},
    ResponseFile{"room.wav", 2, 30'000, 96'000}, ResponseFile{"true stereo.wav", 4, 12'000, 48'000}};

/// The booth is embedded in saved state, and the larger ones are linked.
constexpr std::size_t embeddedBytes = 100'000;

class InstanceSubject final : public Subject {
public:
    InstanceSubject(const Scratch& folder, std::shared_ptr<Environment> environment)
        : folder_(folder), instance_({}, embeddedBytes, std::move(environment)) {
        instance_.applyPreset({.response = restingSource()});
        restingState_ = instance_.save();
        rest();
    }

    void rest() override {
        instance_.restore(restingState_);
        instance_.prepare(bus_ = {});
        source_ = restingSource();
        saved_ = {restingState_, source_};
        Random random(0);
        playCalmly(random, 6'000); // An engine that is kept holds its old response until it has played.
    }

private:
    ResponseSource restingSource() const { return {{folder_ / responseFiles.front().name}}; }

    Format format() const override { return {bus_.inputs, bus_.outputs, bus_.blockFrames}; }
    void process(ConstChannels input, Channels output, Pace pace) override {
        instance_.process(input, output, pace, tempoBpm_);
    }
    void reset() override { instance_.reset(); }
    void settle() override { instance_.finish(); }
    Statistics statistics() const override { return instance_.statistics(); }
    Placement placement() const override { return instance_.placement(); }

    void setAnything(Random& random) {
        const SettingInfo& row = settingTable()[random() % settingCount];
        const float share = static_cast<float>(between(random, 0, 100)) / 100;
        instance_.set(row.setting,
                      oneIn(random, 3) ? row.neutral : row.lowest + share * (row.highest - row.lowest));
    }

    void interrupt(Random& random) override {
        setAnything(random);
        tempoBpm_ = static_cast<double>(between(random, 0, 400));
        if (oneIn(random, 10))
            instance_.save();
        if (!oneIn(random, 6))
            return;
        const auto [inputs, outputs] = oneOf(
            random, std::array{std::pair(1U, 1U), std::pair(1U, 2U), std::pair(2U, 2U), std::pair(3U, 3U)});
        instance_.prepare(
            bus_ = {inputs, outputs, oneOf(random, ratesHz), octavesBetween(random, 64, 4'096)});
    }

    ResponseSource anySource(Random& random) const { return {{folder_ / oneOf(random, responseFiles).name}}; }

    void restoreDamaged(Random& random) {
        Bytes state = instance_.save();
        state[random() % state.size()] ^= std::byte{0x10};
        state.resize(oneIn(random, 2) ? state.size() : random() % state.size());
        instance_.restore(state);
    }

    void change(Random& random, bool last) override {
        using Kind = DeviceChoice::Kind;
        const std::array<std::function<void()>, 13> changes{
            [&] { instance_.load(source_ = anySource(random), Instance::Misfit::keep); },
            [&] {
                instance_.restore(saved_.first);
                source_ = saved_.second;
            },
            [&] { instance_.applyPreset({.response = anySource(random)}); },
            [&] { instance_.load({{folder_ / "absent.wav"}}); },
            [&] { restoreDamaged(random); },
            [&] { instance_.setLayout(oneIn(random, 2) ? Layout::parallel : Layout::matrix); },
            [&] { instance_.setLatencyFrames(oneIn(random, 2) ? 0 : octavesBetween(random, 1, 8'192)); },
            [&] { instance_.setDevice({{oneOf(random, std::array{Kind::automatic, Kind::cpu})}}); },
            [&] { instance_.setDevice({{Kind::gpu}}); },
            [&] {
                instance_.remember();
                setAnything(random);
            },
            [&] { instance_.undo(); },
            [&] { instance_.redo(); },
            [&] {
                instance_.status();
                instance_.placement();
                instance_.takeLevels();
            }};
        changes.at(random() % (last ? 2 : changes.size()))(); // The first two say which response is to play.
    }

    /// The last source, shaped afresh by the settings that the storm left; or the dry signal if it misfits.
    Response wanted() const {
        const FitOptions options{bus_.inputs, bus_.outputs, bus_.sampleRateHz};
        const StoredResponse stored = loadResponse(source_.files);
        try {
            return Shaper(stored, options).shape(instance_.settings()).response;
        } catch (const Error&) {
            std::vector<Path> paths(bus_.outputs);
            for (std::size_t output = 0; output < bus_.outputs; ++output)
                paths[output] = {output % bus_.inputs, output, makeTaps({1})};
            return {bus_.inputs, bus_.outputs, bus_.sampleRateHz, std::move(paths)};
        }
    }

    /// A new bus, device or latency brings a new engine, which has to fill with input first.
    Promise promise() override {
        constexpr double holdsAndFadesSeconds = 0.45;
        saved_ = {instance_.save(), source_};
        for (const SettingInfo& row : settingTable())
            if (row.role != SettingInfo::Role::shaping)
                instance_.set(row.setting, row.neutral);
        const Response response = wanted();
        return {response, instance_.latencyFrames(),
                response.frames() + instance_.latencyFrames() + 2 * bus_.blockFrames +
                    static_cast<std::size_t>(holdsAndFadesSeconds * bus_.sampleRateHz)};
    }

    const Scratch& folder_;
    Instance instance_;
    Bytes restingState_;
    BusFormat bus_;
    double tempoBpm_ = 0;
    ResponseSource source_;
    std::pair<Bytes, ResponseSource> saved_;
};

} // namespace

void writeResponses(const Scratch& folder, std::uint64_t seed) {
    for (const ResponseFile& file : responseFiles)
        folder.write(file.name, noiseBuffer(file.channels, file.frames, seed++),
                     {.sampleRateHz = file.sampleRateHz});
}

std::unique_ptr<Subject> makeInstanceSubject(const Scratch& folder,
                                             std::shared_ptr<Environment> environment) {
    return std::make_unique<InstanceSubject>(folder, std::move(environment));
}

} // namespace longtail::test
