// Settings, audio, state and undo. The chores are in InstanceLoading.cpp and InstanceRefreshing.cpp.
#include "Instance/Instance.h"

#include <algorithm>

namespace longtail {

Instance::Instance(std::function<void()> onChange, std::size_t embeddedBytes,
                   std::shared_ptr<Environment> environment)
    : onChange_(std::move(onChange)), embeddedBytes_(embeddedBytes), slot_(std::move(environment)),
      refreshing_(Chore::Lane::shaping, [this] { refresh(); }),
      loading_(Chore::Lane::loading, [this] { runRequest(); }) {
    const Preset& preset = factoryPresets().front();
    adopt({.preset = preset, .responseName = toUtf8(preset.response.files[0])});
    request_ = std::make_shared<const Request>(
        Request{.source = preset.response, .misfit = Misfit::keep, .byUser = false});
}

void Instance::prepare(const BusFormat& format) {
    bool waitsForResponse = false;
    {
        const std::scoped_lock lock(mutex_);
        status_.format = format;
        prepared_ = true;
        waitsForResponse = request_ && !state_.document.response;
    }
    if (waitsForResponse) {
        loading_.request();
        awaitLoading();
    }
    awaitShaping();
    slot_.restart();
}

void Instance::awaitShaping() {
    refreshing_.request();
    refreshing_.finish();
}

void Instance::process(ConstChannels input, Channels output, Pace pace, std::optional<double> hostTempoBpm) {
    if (pace == Pace::offline) {
        loading_.finish();
        refreshing_.finish();
    }
    // A host that tells the tempo only now and then is taken at its last word.
    if (hostTempoBpm > 0 && static_cast<float>(*hostTempoBpm) != hostTempoBpm_) {
        hostTempoBpm_ = static_cast<float>(*hostTempoBpm);
        playedRevision_ = 0;
    }
    if (const std::uint64_t revision = revision_; revision != playedRevision_) {
        playedRevision_ = revision;
        slot_.set(settingsAtHostTempo());
    }
    if (slot_.process(input, output, pace))
        refreshing_.request();
}

double Instance::tailSeconds() const {
    return slot_.tailSeconds(settingsAtHostTempo());
}

Bytes Instance::save() {
    awaitLoading();
    std::unique_lock lock(mutex_);
    if (!refusedState_.empty())
        return refusedState_;
    SavedState state = state_;
    state.document = document();
    state.document.preset.settings.set(Setting::bypass, get(Setting::bypass));
    state.latencyFrames = latencyFrames_;
    lock.unlock();
    return writeState(state);
}

void Instance::restore(std::span<const std::byte> bytes) {
    if (bytes.empty())
        return;
    try {
        SavedState state = readState(bytes);
        const Document& saved = state.document;
        {
            const std::scoped_lock lock(mutex_);
            cancelRequest();
            history_ = {};
            refusedState_.clear();
            latencyFrames_ = state.latencyFrames;
            values_[static_cast<std::size_t>(Setting::bypass)] = saved.preset.settings[Setting::bypass];
            adopt(saved);
            state_ = state;
            hasOwnWork_ = !isFactoryPreset(document().preset);
            requestAbsentResponse();
        }
        awaitLoading();
    } catch (const std::exception& error) {
        refuse(bytes, error.what());
    }
    awaitShaping();
}

/// The bytes may be a project's only copy, and a newer release or a backup may yet make use of them. But
/// where the instance has work of its own, that is the only copy, and the bytes came from elsewhere.
void Instance::refuse(std::span<const std::byte> bytes, const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    const std::string message = "The saved state cannot be opened: " + cause + ".";
    if (hasOwnWork_) {
        status_.error = message;
        status_.errorIsMisfit = false;
        return;
    }
    cancelRequest();
    history_ = {};
    refusedState_.assign(bytes.begin(), bytes.end());
    refusal_ = message + " It is saved again unchanged until you load a response or a preset.";
    adopt({.preset = {.settings = settings()}});
}

void Instance::set(Setting setting, float value) {
    value = constrain(setting, value);
    if (values_[static_cast<std::size_t>(setting)].exchange(value) == value)
        return;
    ++revision_;
    if (info(setting).role == SettingInfo::Role::shaping)
        refreshing_.request();
}

Settings Instance::settings() const {
    Settings settings;
    for (const SettingInfo& row : settingTable())
        settings.set(row.setting, get(row.setting));
    return settings;
}

Settings Instance::settingsAtHostTempo() const {
    const float tempo = hostTempoBpm_;
    return tempo > 0 ? settings().set(Setting::tempo, tempo) : settings();
}

void Instance::edit(const std::function<void()>& apply) {
    {
        const std::scoped_lock lock(mutex_);
        apply();
        ++editCount_;
    }
    refreshing_.request();
    announce();
}

void Instance::setDevice(const DeviceSetting& device) {
    edit([&] { state_.device = device; });
}

void Instance::setLatencyFrames(std::size_t frames) {
    edit([&] { latencyFrames_ = std::min(frames, longestLatencyFrames); });
}

void Instance::setMixLocked(bool locked) {
    edit([&] { state_.mixLocked = locked; });
}

void Instance::setEditorState(std::string text) {
    const std::scoped_lock lock(mutex_);
    state_.editorState = std::move(text);
}

void Instance::dismissError() {
    {
        const std::scoped_lock lock(mutex_);
        status_.error.clear();
    }
    announce();
}

Preset Instance::preset() const {
    const std::scoped_lock lock(mutex_);
    Preset preset = document().preset;
    preset.settings.set(Setting::tempo, settingsAtHostTempo()[Setting::tempo]);
    return preset;
}

void Instance::remember() {
    edit([&] {
        if (!refusedState_.empty())
            return;
        hasOwnWork_ = true;
        if (state_.document.response || !request_)
            history_.remember(document());
    });
}

void Instance::undo() {
    edit([&] { step(history_.undo(document())); });
}

void Instance::redo() {
    edit([&] { step(history_.redo(document())); });
}

void Instance::step(const std::optional<Document>& document) {
    if (!document)
        return;
    cancelRequest();
    adopt(*document);
    requestAbsentResponse();
}

/// The bypass is the host's, and no part of a document.
Document Instance::document() const {
    Document document = state_.document;
    document.preset.settings = settings().set(Setting::bypass, 0);
    return document;
}

void Instance::adopt(const Document& document) {
    if (document.response != state_.document.response ||
        document.preset.settings[Setting::normalize] != get(Setting::normalize))
        slot_.holdGain();
    state_.document = document;
    for (const SettingInfo& row : settingTable())
        if (row.role != SettingInfo::Role::bypass)
            values_[static_cast<std::size_t>(row.setting)] = document.preset.settings[row.setting];
    ++revision_;
}

void Instance::announce() const {
    if (onChange_)
        onChange_();
}

Status Instance::status() {
    const std::scoped_lock lock(mutex_);
    if (request_ && status_.activity == Status::Activity::idle)
        loading_.request();

    const Document& document = state_.document;
    Status status = status_;
    status.presetName = document.preset.name;
    status.responseName = document.responseName;
    status.source = document.preset.response;
    if (document.response)
        status.stored = document.response->stored();
    if (status.source.isBuiltin() || status.source.files.empty())
        status.keeping = Status::Keeping::builtin;
    else if (!document.response)
        status.keeping = Status::Keeping::missing;
    else
        status.keeping =
            document.response->isTooLarge() ? Status::Keeping::linked : Status::Keeping::embedded;
    status.device = state_.device;
    status.mixLocked = state_.mixLocked;
    status.canUndo = history_.canUndo();
    status.canRedo = history_.canRedo();
    status.editorState = state_.editorState;
    return status;
}

} // namespace longtail
