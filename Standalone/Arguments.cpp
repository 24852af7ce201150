#include "Standalone/Arguments.h"

#include "Core/Error.h"
#include "Editor/Folder.h"
#include "Effect/Preset.h"
#include "Files/File.h"
#include "Response/Builtins.h"

#include <algorithm>

namespace longtail {

namespace fs = std::filesystem;

namespace {

fs::path fileNamed(const std::string& word) {
    if (word.empty())
        throw Error("a file's name is empty");
    const bool isName = word.starts_with(builtinPrefix) || word.starts_with(factoryPrefix);
    return isName ? fromUtf8(word) : fs::absolute(fromUtf8(word)).lexically_normal();
}

/// Of the files without a flag, the first is the response, and the one that is no part of its set the
/// recording.
void assign(std::vector<fs::path> loose, AppArguments& arguments) {
    if (arguments.response.empty() && !loose.empty()) {
        arguments.response = gatherSet({loose[0]});
        std::erase_if(loose,
                      [&](const fs::path& file) { return std::ranges::count(arguments.response, file) > 0; });
    } else if (arguments.response.size() == 1) {
        arguments.response = gatherSet(arguments.response);
    }
    if (loose.size() + (arguments.recording.empty() ? 0 : 1) > 1)
        throw Error("it takes one response and one recording; name each part of a matrix with --ir");
    if (!loose.empty())
        arguments.recording = loose[0];
}

} // namespace

AppArguments parseAppArguments(const std::vector<std::string>& words) {
    AppArguments arguments;
    std::vector<fs::path> loose;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const auto value = [&] {
            if (word + 1 == words.end())
                throw Error(*word + " needs a file");
            return fileNamed(*++word);
        };
        if (*word == "--help" || *word == "-h")
            arguments.help = true;
        else if (*word == "--version")
            arguments.version = true;
        else if (*word == "--ir")
            arguments.response.push_back(value());
        else if (*word == "--play")
            arguments.recording = value();
        else if (word->starts_with('-'))
            throw Error("there is no option " + *word);
        else if (isPreset(fromUtf8(*word)))
            arguments.preset = fileNamed(*word);
        else
            loose.push_back(fileNamed(*word));
    }
    assign(std::move(loose), arguments);
    return arguments;
}

} // namespace longtail
