#include "Standalone/Exporter.h"

#include "Editor/Folder.h"
#include "Editor/Wording.h"
#include "Standalone/Export.h"

namespace longtail {

namespace fs = std::filesystem;

namespace {

std::string stemOf(const ResponseSource& source) {
    if (source.isBuiltin() || source.files.empty())
        return wording::title(source);
    return toUtf8(source.files[0].stem());
}

} // namespace

Exporter::Exporter(Model& model, std::function<fs::path()> recording)
    : Watcher(model), recording_(std::move(recording)) {
    addAll(*this, {&export_, &cancel_});
    showState();
    cancel_.onClick = [this] { cancel(); };
    export_.onClick = [this] {
        juce::PopupMenu menu;
        menu.addItem(toJuce("The recording, with this sound…"), !recording_().empty(), false,
                     [this] { askForRecording(); });
        menu.addItem(toJuce("The shaped response…"), [this] { askForResponse(); });
        export_.show(menu);
    };
}

Exporter::~Exporter() {
    cancel();
    if (isBusy())
        thread_.join();
}

void Exporter::askForRecording() {
    const fs::path recording = recording_();
    if (recording.empty()) {
        model_.tell({Message::Kind::hint, "Open a recording first, under File"});
        return;
    }
    const std::string name = toUtf8(recording.stem()) + " - " + stemOf(model_.status().source) + ".wav";
    ask("Export the recording", recording.parent_path() / fromUtf8(name),
        [recording](const Status& status, const Settings& settings, const fs::path& output,
                    const Progress& progress) {
            const RenderReport report = exportRecording(recording, status, settings, output, progress);
            std::string notes;
            if (report.outputGainDb != 0)
                notes = " Its level was changed by " + wording::decibels(report.outputGainDb) +
                        ", so as not to clip.";
            for (const std::string& warning : report.warnings)
                notes += " " + wording::sentence(warning);
            return notes;
        });
}

void Exporter::askForResponse() {
    const ResponseSource& source = model_.status().source;
    const fs::path folder = source.files.empty() ? fs::path() : source.files[0].parent_path();
    ask("Export the shaped response", folder / fromUtf8(stemOf(source) + " shaped.wav"),
        [](const Status& status, const Settings& settings, const fs::path& output, const Progress& progress) {
            exportResponse(status, settings, output, progress);
            return std::string();
        });
}

void Exporter::ask(const juce::String& title, const fs::path& suggestion, const Work& work) {
    if (!isBusy())
        model_.choose(Model::Choice::toSave, title, suggestion, {"wav", "flac", "aiff", "aif", "caf", "w64"},
                      [this, work](const auto& files) { start(files[0], work); });
}

void Exporter::start(const fs::path& chosen, const Work& work) {
    percent_ = 0;
    cancelled_ = done_ = false;
    thread_ = std::thread([this, chosen, work, status = model_.status(), settings = model_.settings()] {
        const Progress progress = [this](std::uint64_t done, std::optional<std::uint64_t> total) {
            percent_ = total > 0U ? static_cast<int>(std::min<std::uint64_t>(100 * done / *total, 100)) : 0;
            return !cancelled_;
        };
        try {
            const fs::path output =
                completed(chosen, "wav", containerFor(chosen) || extensionOf(chosen).size() == 3);
            const std::string notes = work(status, settings, output, progress);
            outcome_ = {notes.empty() ? Message::Kind::news : Message::Kind::warning,
                        "Exported " + toUtf8(output.filename()) + "." + notes};
        } catch (const Cancelled&) {
            outcome_ = {Message::Kind::news, "The export was cancelled, and nothing was written"};
        } catch (const std::exception& error) {
            outcome_ = {Message::Kind::error, std::string("Nothing was exported: ") + error.what()};
        }
        done_ = true;
    });
    showState();
}

void Exporter::tick() {
    if (!isBusy())
        return;
    if (const int percent = percent_; std::exchange(shownPercent_, percent) != percent)
        repaint();
    if (!done_)
        return;
    thread_.join();
    showState();
    model_.tell(outcome_);
}

void Exporter::showState() {
    export_.setVisible(!isBusy());
    cancel_.setVisible(isBusy());
    repaint();
}

void Exporter::resized() {
    Area row = getLocalBounds();
    export_.setBounds(row);
    placeRight(cancel_, row);
}

void Exporter::paint(juce::Graphics& g) {
    if (!isBusy())
        return;
    Box box = getLocalBounds().withRight(cancel_.getX()).toFloat().reduced(2, 3);
    const Box track = box.removeFromBottom(4);
    g.setColour(theme::line);
    g.fillRoundedRectangle(track, 2);
    g.setColour(theme::amber);
    g.fillRoundedRectangle(track.withWidth(track.getWidth() * real(shownPercent_) / 100), 2);
    theme::write(g, "Exporting " + juce::String(shownPercent_) + " %", box, theme::regular(12.5F),
                 theme::text);
}

} // namespace longtail
