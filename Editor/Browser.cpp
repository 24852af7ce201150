#include "Editor/Browser.h"

#include "Editor/Look.h"
#include "Editor/Wording.h"
#include "Files/ResponseLoader.h"
#include "Response/Builtins.h"

namespace longtail {

namespace fs = std::filesystem;

namespace {

std::vector<FolderEntry> builtinEntries() {
    std::vector<FolderEntry> entries;
    for (const std::string& name : builtinNames())
        entries.push_back({std::string(builtinPrefix) + name});
    return entries;
}

bool holds(const std::vector<fs::path>& files, const fs::path& file) {
    return std::ranges::count(files, file) > 0;
}

} // namespace

Browser::Browser(Model& model) : Watcher(model) {
    setTitle("Responses");
    for (const FolderEntry& entry : builtinEntries()) {
        const ResponseSource source{{entry.path}};
        const juce::String name = toJuce(wording::title(source));
        Chip* chip = builtins_.add(new Chip(name, "Loads the built-in " + name.toLowerCase(), Chip::Style{}));
        chip->onClick = [this, source] { model_.load(source); };
        addAll(*this, {chip});
    }
    addAll(*this, {&open_, &up_, &search_, &list_});
    open_.onClick = [this] { chooseFiles(); };
    up_.onClick = [this] { enter(folder_.parent_path()); };

    search_.setTitle("Search the folder");
    search_.setTooltip("Lists only the names that hold every word (Ctrl+F)");
    search_.setFont(theme::regular());

    search_.setJustification(juce::Justification::centredLeft);
    search_.setIndents(8, 0);
    search_.setTextToShowWhenEmpty("Search", theme::faint);
    search_.onTextChange = [this] { filter(); };
    search_.onReturnKey = [this] { step(1); };
    search_.onEscapeKey = [this] { search_.setText("", true); };

    list_.setTitle(list_.getName());
    list_.setRowHeight(24);
    list_.setColour(juce::ListBox::backgroundColourId, {});
    for (juce::Component* part : std::array<juce::Component*, 3>{&up_, &search_, &list_})
        part->setVisible(false);
}

void Browser::chooseFiles() {
    std::vector<std::string> extensions = responseExtensions();
    extensions.emplace_back(presetExtension);
    model_.choose(Model::Choice::several, "Open a response", folder_, extensions,
                  [this](const auto& files) { model_.open(files); });
}

void Browser::enter(const fs::path& folder) {
    listing_.run([this, folder] {
        return [this, folder, entries = listFolder(folder, responseExtensions())] {
            if (std::exchange(folder_, folder) != folder) {
                search_.setText("", false);
                list_.deselectAllRows();
            }
            entries_ = entries;
            for (juce::Component* part : std::array<juce::Component*, 3>{&up_, &search_, &list_})
                part->setVisible(true);
            filter();
            reveal();
        };
    });
}

void Browser::filter() {
    const juce::StringArray words = juce::StringArray::fromTokens(search_.getText(), false);
    shown_ = entries_;
    std::erase_if(shown_, [&](const FolderEntry& entry) {
        const juce::String name = pathText(entry.path.filename());
        return !std::all_of(words.begin(), words.end(),
                            [&](const juce::String& word) { return name.containsIgnoreCase(word); });
    });
    list_.updateContent();
    repaint();
}

void Browser::reveal() {
    const auto found =
        std::ranges::find_if(shown_, [&](const auto& entry) { return holds(cursor_, entry.path); });
    if (found == shown_.end())
        return;
    const auto row = static_cast<int>(found - shown_.begin());
    list_.scrollToEnsureRowIsOnscreen(std::min(row + static_cast<int>(cursor_.size()), getNumRows()) - 1);
    list_.selectRow(row);
}

void Browser::update() {
    const ResponseSource& source = model_.status().source;
    if (std::exchange(loaded_, source).files == source.files)
        return;
    const std::vector<FolderEntry> builtins = builtinEntries();
    for (int index = 0; Chip* chip : builtins_)
        chip->setLit(holds(source.files, builtins[static_cast<std::size_t>(index++)].path));
    cursor_ = source.files;
    if (!source.files.empty() && !source.isBuiltin())
        enter(source.files[0].parent_path());
    list_.repaint();
}

void Browser::step(int direction) {
    const bool builtin = ResponseSource{cursor_}.isBuiltin() && search_.isEmpty();
    std::vector<FolderEntry> files = builtin ? builtinEntries() : shown_;
    std::erase_if(files, [](const FolderEntry& entry) { return entry.isFolder; });
    if (direction < 0)
        std::ranges::reverse(files);

    // The first that follows the present one and is no part of its set, going round at the end.
    const auto isPresent = [&](const FolderEntry& entry) { return holds(cursor_, entry.path); };
    std::ranges::rotate(files, std::ranges::find_if(files, isPresent));
    const auto following = std::ranges::find_if_not(files, isPresent);
    if (following == files.end())
        return;
    cursor_ = {following->path};
    model_.open(cursor_);
    reveal();
}

const FolderEntry* Browser::entryAt(int row) const {
    return row >= 0 && std::cmp_less(row, shown_.size()) ? &shown_[static_cast<std::size_t>(row)] : nullptr;
}

juce::String Browser::getNameForRow(int row) {
    const FolderEntry* entry = entryAt(row);
    return entry ? pathText(entry->path.filename()) : "";
}

void Browser::listBoxItemClicked(int row, const juce::MouseEvent& event) {
    if (event.getNumberOfClicks() == 1) // A second click would land in the folder that the first entered.
        returnKeyPressed(row);
}

void Browser::returnKeyPressed(int row) {
    const FolderEntry* entry = entryAt(row);
    if (entry && entry->isFolder) {
        enter(entry->path);
    } else if (entry) {
        cursor_ = {entry->path};
        model_.open(cursor_);
    }
}

void Browser::paintListBoxItem(int row, juce::Graphics& g, int width, int height, bool selected) {
    const FolderEntry* entry = entryAt(row);
    if (!entry)
        return;
    Box box = Area(width, height).toFloat().reduced(0, 1);
    const bool loaded = holds(loaded_.files, entry->path);
    if (loaded || selected) {
        g.setColour(loaded ? theme::amber.withAlpha(0.17F) : theme::raised);
        g.fillRoundedRectangle(box, 5);
    }
    drawIcon(g, entry->isFolder ? icon::folder : icon::wave, box.removeFromLeft(26).reduced(6, 0),
             loaded ? theme::amber : theme::faint);
    const juce::Font font = theme::regular(13.5F);
    theme::write(g, theme::shortened(getNameForRow(row), font, box.getWidth() - 8), box, font,
                 loaded ? theme::amber : theme::muted.brighter(0.3F));
}

void Browser::resized() {
    Area area = getLocalBounds().reduced(theme::gap).withTrimmedTop(26);
    Area row;
    for (int index = 0; Chip* chip : builtins_) {
        const bool left = index++ % 2 == 0;
        if (left)
            row = area.removeFromTop(32).withHeight(28);
        const int width = (row.getWidth() - 4) / 2;
        chip->setBounds(left ? row.withWidth(width) : row.withLeft(row.getRight() - width));
    }
    area.removeFromTop(10);
    row = area.removeFromTop(24);
    placeRight(open_, row);
    folderArea_ = area.removeFromTop(32).reduced(0, 4);
    up_.setBounds(folderArea_.removeFromLeft(26));
    search_.setBounds(area.removeFromTop(26));
    list_.setBounds(area.withTrimmedTop(6));
}

void Browser::paint(juce::Graphics& g) {
    theme::drawPanel(g, getLocalBounds());
    theme::write(g, "BUILT IN", {12, 0, 100, 34}, theme::caption(), theme::muted);
    theme::write(g, "FILES", open_.getBounds().withX(12).toFloat(), theme::caption(), theme::muted);
    if (folder_.empty()) {
        const Box box = list_.getBounds().withTop(folderArea_.getY() + 6).toFloat().reduced(0.5F);
        juce::Path border;
        border.addRoundedRectangle(box, 6);
        const std::array dashes{4.0F, 4.0F};
        juce::PathStrokeType(1).createDashedStroke(border, border, dashes.data(), dashes.size());
        g.setColour(theme::line.brighter(0.15F));
        g.fillPath(border);
        const Box middle = box.withSizeKeepingCentre(box.getWidth() - 28, 100);
        drawIcon(g, icon::save, middle.withHeight(26), theme::faint);
        g.setFont(theme::regular(13.5F));
        g.drawFittedText("Drop an impulse response anywhere. Its folder appears here.",
                         middle.withTrimmedTop(36).toNearestInt(), juce::Justification::centredTop, 4, 1);
        return;
    }
    const juce::Font font = theme::strong(13.5F);
    const juce::String name = pathText(folder_.has_filename() ? folder_.filename() : folder_);
    theme::write(g, theme::shortened(name, font, real(folderArea_.getWidth() - 2)), folderArea_.toFloat(),
                 font, theme::text);
    if (shown_.empty())
        theme::write(g, entries_.empty() ? "No responses here" : "Nothing matches",
                     list_.getBounds().withHeight(48).toFloat(), theme::regular(13.5F), theme::faint,
                     juce::Justification::centred);
}

} // namespace longtail
