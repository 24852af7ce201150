#include "Files/RoutingScript.h"

#include "Core/Naming.h"
#include "Core/Text.h"
#include "Files/TextLines.h"

#include <fmt/core.h>

#include <cmath>

namespace longtail {
namespace {

constexpr auto mostFrames = static_cast<std::size_t>(limits::pathSeconds * limits::highestRateHz);

/// The words of one line. Quotation marks or a backslash keep a space within a word, and `#` ends the line.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    bool atEnd() const { return rest_.empty() || rest_[0] == '#'; }

    std::string text(const std::string& meaning) {
        if (atEnd())
            throw Error("the " + meaning + " is missing");
        std::string word;
        const char quote = rest_[0] == '"' || rest_[0] == '\'' ? rest_[0] : '\0';
        const auto ends = [&](char letter) {
            return quote != 0 ? letter == quote : letter == ' ' || letter == '\t';
        };
        std::size_t at = quote != 0 ? 1 : 0;
        for (; at < rest_.size() && !ends(rest_[at]); ++at) {
            if (rest_[at] == '\\' && quote != '\'' && at + 1 < rest_.size())
                ++at;
            word += rest_[at];
        }
        if (quote != 0 && at == rest_.size())
            throw Error("the " + meaning + " has no closing quotation mark");
        rest_ = trimmed(rest_.substr(std::min(at + 1, rest_.size())));
        return word;
    }

    double number(const std::string& meaning) {
        const std::string word = text(meaning);
        return naming("the " + meaning, [&] { return parseNumber(word); });
    }

    std::size_t whole(const std::string& meaning, std::size_t lowest, std::size_t highest) {
        const double value = number(meaning);
        if (value != std::floor(value) || value < static_cast<double>(lowest) ||
            value > static_cast<double>(highest))
            throw Error(fmt::format("the {} is {}, and must be a whole number from {} to {}", meaning, value,
                                    lowest, highest));
        return static_cast<std::size_t>(value);
    }

    std::size_t index(const std::string& meaning, std::size_t count) { return whole(meaning, 1, count) - 1; }
    std::size_t frames(const std::string& meaning) { return whole(meaning, 0, mostFrames); }

    void requireEnd() const {
        if (!atEnd())
            throw Error(excerpt(rest_) + " is one word too many; a name with spaces needs quotation marks");
    }

private:
    std::string_view rest_;
};

class Parser {
public:
    void readLine(std::string_view line, std::size_t number) {
        Words words(line);
        if (words.atEnd())
            return;
        const std::string command = lowerCase(words.text("command"));
        if (command == "/jack/client")
            script.routing.jackClient = words.text("client name");
        else if (command == "/jack/server")
            script.routing.jackServer = words.text("server name");
        else if (command == "/cd")
            folder_ = followed(fromUtf8(words.text("folder")));
        else if (command == "/convolver/new")
            readSize(words, number);
        else if (command == "/input/name")
            readPort(words, "input", sized().inputs);
        else if (command == "/output/name")
            readPort(words, "output", sized().outputs);
        else
            readImpulse(words, {.kind = impulseKind(command), .line = number});
        words.requireEnd();
    }

    RoutingScript script;

private:
    static Impulse::Kind impulseKind(const std::string& command) {
        if (command == "/impulse/read")
            return Impulse::Kind::read;
        if (command == "/impulse/dirac")
            return Impulse::Kind::dirac;
        if (command == "/impulse/hilbert")
            return Impulse::Kind::hilbert;
        if (command == "/impulse/copy")
            return Impulse::Kind::copy;
        throw Error(excerpt(command) + " is not a command; a comment starts with #");
    }

    std::filesystem::path followed(const std::filesystem::path& step) const {
        constexpr std::size_t longestPath = 4096;
        std::filesystem::path folder = folder_ / step;
        if (folder.native().size() > longestPath)
            throw Error("the name of the folder is too long");
        return folder;
    }

    Routing& sized() {
        if (script.sizeLine == 0)
            throw Error("/convolver/new must come first");
        return script.routing;
    }

    void readSize(Words& words, std::size_t line) {
        if (script.sizeLine != 0)
            throw Error("there is a second /convolver/new");
        script.sizeLine = line;
        script.routing.inputs.resize(words.whole("number of inputs", 1, limits::channels));
        script.routing.outputs.resize(words.whole("number of outputs", 1, limits::channels));
        words.frames("partition size"); // This and the density are hints, which the planner does not need.
        script.longestFrames = words.whole("maximum length", 1, mostFrames);
        if (!words.atEnd())
            words.number("density");
    }

    static void readPort(Words& words, const std::string& side, std::vector<Routing::Port>& ports) {
        Routing::Port& port = ports[words.index(side, ports.size())];
        port.name = words.text("port name");
        port.connection = words.atEnd() ? "" : words.text("port to connect");
    }

    void readImpulse(Words& words, Impulse impulse) {
        const Routing& routing = sized();
        impulse.input = words.index("input", routing.inputs.size());
        impulse.output = words.index("output", routing.outputs.size());
        if (impulse.kind == Impulse::Kind::copy) {
            impulse.fromInput = words.index("input to copy from", routing.inputs.size());
            impulse.fromOutput = words.index("output to copy from", routing.outputs.size());
        } else {
            impulse.gain = words.number("gain");
            if (std::abs(impulse.gain) > 1e12)
                throw Error("the gain is too large");
            impulse.delay = words.frames("delay");
        }
        if (impulse.kind == Impulse::Kind::hilbert) {
            impulse.length = words.whole("length", 2, 1 << 20);
            if (impulse.delay < impulse.length / 2)
                throw Error(
                    fmt::format("the delay must be at least half of the length, {}", impulse.length / 2));
        } else if (impulse.kind == Impulse::Kind::read) {
            impulse.offset = words.frames("offset");
            impulse.length = words.frames("length");
            impulse.channel = words.index("channel", limits::channels);
            impulse.folder = folder_;
            impulse.file = fromUtf8(words.text("file name"));
        }
        script.impulses.push_back(std::move(impulse));
    }

    std::filesystem::path folder_;
};

} // namespace

RoutingScript parseRouting(std::string_view text, const std::string& fileName) {
    Parser parser;
    forEachLine(text, fileName,
                [&](std::string_view line, std::size_t number) { parser.readLine(line, number); });
    if (parser.script.sizeLine == 0)
        throw Error(fileName + " has no /convolver/new line, so it is no jconvolver routing file");
    return std::move(parser.script);
}

} // namespace longtail
