#include "Editor/Header.h"

#include "Editor/Folder.h"
#include "Editor/Wording.h"

namespace longtail {

namespace fs = std::filesystem;

namespace {

fs::path presetFolder() {
    return userFolder() / "Presets";
}

struct ListedPreset {
    std::string name;
    fs::path path;
};

/// The factory's, then the user's.
std::vector<ListedPreset> listPresets() {
    std::vector<ListedPreset> presets;
    for (const Preset& preset : factoryPresets())
        presets.push_back({preset.name, std::string(factoryPrefix) + preset.name});
    for (const FolderEntry& entry : listFolder(presetFolder(), {presetExtension}))
        if (!entry.isFolder)
            presets.push_back({toUtf8(entry.path.stem()), entry.path});
    return presets;
}

} // namespace

Header::Header(Model& model)
    : Watcher(model), bypass_(model, Setting::bypass, "Bypass", {.icon = icon::power, .textHeight = 13.5F}) {
    addAll(*this, {&previous_, &preset_, &next_, &undo_, &redo_, &zoom, &bypass_});
    if (model.hostOwnsBypass()) {
        bypass_.setEnabled(false);
        bypass_.setTooltip("In LV2 the host switches the bypass");
    }
    previous_.onClick = [this] { stepPreset(-1); };
    next_.onClick = [this] { stepPreset(1); };
    preset_.onClick = [this] { showPresets(); };
    undo_.onClick = [this] { model_.undo(); };
    redo_.onClick = [this] { model_.redo(); };
}

void Header::update() {
    const Status& status = model_.status();
    if (status.presetName != shownName_ && !std::exchange(awaited_, false))
        cursor_.clear();
    shownName_ = status.presetName;
    preset_.setButtonText(status.presetName.empty() ? "Presets" : toJuce(status.presetName));
    undo_.setEnabled(status.canUndo);
    redo_.setEnabled(status.canRedo);
}

void Header::showPresets() {
    juce::PopupMenu menu;
    menu.addSectionHeader("Factory");
    for (std::size_t index = 0; const ListedPreset& preset : listPresets()) {
        if (index++ == factoryPresets().size())
            menu.addSectionHeader("Yours");
        menu.addItem(toJuce(preset.name), true, preset.name == model_.status().presetName,
                     [this, path = preset.path] { open(path); });
    }
    menu.addSeparator();
    menu.addItem("Reset the settings", [this] { model_.instance().applyPreset({}); });
    menu.addItem(toJuce("Open a preset…"), [this] {
        model_.choose(Model::Choice::one, "Open a preset", presetFolder(), {presetExtension},
                      [this](const auto& files) { model_.open(files); });
    });
    menu.addItem(toJuce("Save as…"), [this] { savePresetAs(); });
    preset_.show(menu);
}

void Header::stepPreset(int direction) {
    std::vector<ListedPreset> presets = listPresets();
    if (direction < 0)
        std::ranges::reverse(presets);
    const auto present = cursor_.empty() ? std::ranges::find(presets, shownName_, &ListedPreset::name)
                                         : std::ranges::find(presets, cursor_, &ListedPreset::path);
    open((presets.end() - present > 1 ? present[1] : presets[0]).path);
}

void Header::open(const fs::path& preset) {
    cursor_ = preset;
    awaited_ = true;
    model_.open({preset});
}

void Header::savePresetAs() {
    std::error_code ignored; // Saving reports it.
    fs::create_directories(presetFolder(), ignored);
    const auto save = [this](const std::vector<fs::path>& files) {
        try {
            const fs::path file = completed(files[0], presetExtension, isPreset(files[0]));
            Preset preset = model_.instance().preset();
            preset.name = toUtf8(file.stem());
            savePreset(preset, file);
            model_.tell({Message::Kind::news, "Saved the preset " + preset.name});
            preset.response = {}; // Only the name is new.
            model_.instance().applyPreset(preset);
        } catch (const std::exception& error) {
            model_.tell({Message::Kind::error, error.what()});
        }
    };
    model_.choose(Model::Choice::toSave, "Save the preset", presetFolder() / "My preset.json",
                  {presetExtension}, save);
}

void Header::resized() {
    Area row = getLocalBounds().withSizeKeepingCentre(getWidth(), 30);
    Area presets = row.withSizeKeepingCentre(320, row.getHeight());
    placeLeft(previous_, presets);
    placeRight(next_, presets);
    preset_.setBounds(presets);
    placeRight(bypass_, row, 8);
    zoom.setBounds(row.removeFromRight(72));
    row.removeFromRight(6);
    placeRight(redo_, row, 0);
    placeRight(undo_, row);
}

void Header::paint(juce::Graphics& g) {
    Box row = getLocalBounds().toFloat().withTrimmedLeft(10);
    theme::drawLogo(g, row.removeFromLeft(26).withSizeKeepingCentre(26, 22));
    theme::write(g, "LONGTAIL", row.withTrimmedLeft(10), theme::strong(18).withExtraKerningFactor(0.2F),
                 theme::text);
}

} // namespace longtail
