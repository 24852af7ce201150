#include "Effect/Preset.h"

#include "Core/Naming.h"
#include "Core/Text.h"
#include "Files/OutputFile.h"
#include "Files/TextLines.h"
#include "Response/Builtins.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace longtail {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::size_t largestBytes = 1 << 20;

bool namesBuiltin(const fs::path& file) {
    return toUtf8(file).starts_with(builtinPrefix);
}

void require(bool condition, std::string_view key, std::string_view expected) {
    if (!condition)
        throw Error(fmt::format("\"{}\" must be {}", key, expected));
}

std::string readString(const Json& value, std::string_view key) {
    require(value.is_string(), key, "text in quotes");
    return value.get<std::string>();
}

float readValue(Setting setting, const Json& value) {
    require(value.is_primitive(), info(setting).id, describeRange(setting));
    if (value.is_string())
        return parseSetting(setting, value.get<std::string>());
    if (value.is_number_float()) // Which may have been written with an exponent.
        if (const auto number = value.get<float>();
            info(setting).kind == SettingInfo::Kind::number && number == constrain(setting, number))
            return number;
    return parseSetting(setting, value.dump());
}

Settings readSettings(const Json& object) {
    require(object.is_object(), "settings", "an object, such as {\"mix\": 30}");
    Settings settings;
    for (const auto& [key, value] : object.items()) {
        const std::optional<Setting> setting = findSetting(lowerCase(key));
        if (!setting || *setting == Setting::bypass)
            throw Error(fmt::format("a preset has no setting named {}", excerpt(key)));
        settings.set(*setting, readValue(*setting, value));
    }
    return settings;
}

std::vector<fs::path> readFiles(const Json& value, const fs::path& folder) {
    const auto resolve = [&](const Json& name) {
        const fs::path file = fromUtf8(readString(name, "response"));
        return namesBuiltin(file) ? file : folder / file;
    };
    if (!value.is_array())
        return {resolve(value)};
    std::vector<fs::path> files;
    for (const Json& name : value)
        files.push_back(resolve(name));
    return files;
}

Json parseJson(std::string_view text) {
    try {
        return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
            if (depth > 8)
                throw Error("this is no preset: it nests too deeply");
            return true;
        });
    } catch (const Json::exception& error) {
        const std::string_view message = error.what(); // After the library's own [code].
        throw Error(fmt::format("this is not JSON: {}", message.substr(message.find(' ') + 1)));
    }
}

Json writeValue(const SettingInfo& row, float value) {
    if (row.kind == SettingInfo::Kind::number)
        return parseJson(fmt::format("{}", value)); // The digits of a float, not those of its double.
    return row.kind == SettingInfo::Kind::toggle ? Json(value != 0) : Json(formatSetting(row.setting, value));
}

std::string writeFileName(const fs::path& file, const fs::path& folder) {
    if (namesBuiltin(file))
        return toUtf8(file);
    const fs::path whole = fs::absolute(file).lexically_normal();
    const fs::path relative = whole.lexically_relative(folder);
    return toUtf8(relative.empty() || *relative.begin() == ".." ? whole : relative);
}

std::string toJson(const Preset& preset, const fs::path& folder) {
    Json json{{"version", version}, {"name", preset.name}};
    for (const fs::path& file : preset.response.files)
        json["response"].push_back(writeFileName(file, folder));
    if (preset.response.layout != Layout::automatic)
        json["layout"] = std::string(name(preset.response.layout));
    if (preset.response.channel)
        json["channel"] = *preset.response.channel + 1;
    for (const SettingInfo& row : settingTable())
        if (row.role != SettingInfo::Role::bypass)
            json["settings"][std::string(row.id)] = writeValue(row, preset.settings[row.setting]);
    try {
        return json.dump(2) + '\n';
    } catch (const Json::type_error&) {
        throw Error("the name of the preset or of its response is not UTF-8, so JSON cannot hold it");
    }
}

std::string factoryKey(const std::string& name) {
    std::string key = lowerCase(name);
    std::ranges::replace(key, ' ', '-');
    return key;
}

Preset findFactoryPreset(const std::string& name) {
    std::string names;
    for (const Preset& preset : factoryPresets()) {
        if (factoryKey(preset.name) == factoryKey(name))
            return preset;
        names += (names.empty() ? "" : ", ") + factoryKey(preset.name);
    }
    throw Error("there is no such factory preset; there are " + names);
}

} // namespace

bool ResponseSource::isBuiltin() const {
    return files.size() == 1 && namesBuiltin(files[0]);
}

bool isFactoryPreset(const Preset& preset) {
    return std::ranges::count(factoryPresets(), preset) > 0;
}

Preset parsePreset(std::string_view text, const fs::path& folder) {
    const Json json = parseJson(text);
    if (!json.is_object())
        throw Error("this is no preset, which looks like {\"version\": 1, \"settings\": {\"mix\": 30}}");
    if (const auto found = json.find("version");
        found != json.end() && found->is_number() && *found > version)
        throw Error(fmt::format("the preset has version {}, and needs a newer Longtail", found->dump()));

    Preset preset;
    for (const auto& [typedKey, value] : json.items()) {
        const std::string key = lowerCase(typedKey);
        if (key == "version")
            require(value == version, key, "1");
        else if (key == "name")
            preset.name = readString(value, key);
        else if (key == "response")
            preset.response.files = readFiles(value, folder);
        else if (key == "layout")
            preset.response.layout = parseLayout(lowerCase(readString(value, key)));
        else if (key == "channel") {
            require(value.is_number_unsigned() && value > 0, key, "a whole number from 1");
            preset.response.channel = value.get<std::size_t>() - 1;
        } else if (key == "settings")
            preset.settings = readSettings(value);
        else
            throw Error(fmt::format("a preset has version, name, response, layout, channel and settings, "
                                    "but no {}",
                                    excerpt(typedKey)));
    }
    if (preset.response.files.empty() && preset.response != ResponseSource{})
        throw Error("\"layout\" and \"channel\" need a \"response\" to go with");
    return preset;
}

Preset loadPreset(const fs::path& path) {
    const std::string name = toUtf8(path);
    if (name.starts_with(factoryPrefix))
        return naming(name, [&] { return findFactoryPreset(name.substr(factoryPrefix.size())); });

    File file = File::open(path);
    const std::string text = readText(file, largestBytes);
    Preset preset = naming(name, [&] { return parsePreset(text, path.parent_path()); });
    if (preset.name.empty())
        preset.name = toUtf8(path.stem());
    return preset;
}

void savePreset(const Preset& preset, const fs::path& path) {
    for (const fs::path& file : preset.response.files)
        if (std::error_code absent; !namesBuiltin(file) && !fs::exists(file, absent))
            throw Error(toUtf8(file) + " is gone, and a preset holds only the name of its response");
    const std::string text = toJson(preset, fs::absolute(path).lexically_normal().parent_path());
    OutputFile output(path, Existing::replace);
    output.file().write(text);
    output.commit();
}

} // namespace longtail
