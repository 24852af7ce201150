// What befalls a render from outside. The output is whole or absent, and nothing else is left or changed.
#include "Cli/Shell.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <random>

#include <unistd.h>

using namespace longtail;
using namespace longtail::test;

namespace {

struct Victim : Shell {
    Victim() {
        write("in.wav", noiseBuffer(2, 1'200'000, 1, 0.4F)); // Long enough to be shared among threads.
        write("ir.wav", noiseBuffer(2, 300, 2, 0.06F));
        write("old.wav", "precious");
    }

    void checkRefused(const std::string& line, const std::string& message) const {
        INFO(line);
        const std::vector<std::string> before = names();
        const Result result = run(line);
        CHECK(result.status == 1);
        CHECK_THAT(result.err, mentions(message));
        CHECK(names() == before);
        CHECK(bytes("old.wav") == "precious");
    }
};

/// Kills the render that was just started once it has written so many bytes, unless it ends first.
std::string killAfter(std::size_t bytes, const std::string& signal) {
    return " & while { read; read -r _ written; } </proc/$!/io && ((written < " + std::to_string(bytes) +
           ")) && kill -0 $!; do :; done; kill -" + signal + " $!; wait $!";
}

} // namespace

TEST_CASE_METHOD(Victim, "Ctrl-C leaves no output, even while the input stalls") {
    const Result result =
        run("mkfifo pipe; env --default-signal longtail render pipe --ir ir.wav -o out.wav & exec 3>pipe; "
            "head -c 99999 in.wav >&3;"
            "until ls -l /proc/$!/fd | grep -qE 'deleted|part$' || ((SECONDS > 60)); do sleep 0.01; done;"
            "kill -INT $!; wait $!");
    CHECK(result.status == 130);
    CHECK_THAT(result.err, mentions("interrupted"));
    CHECK(names() == std::vector<std::string>{"in.wav", "ir.wav", "old.wav", "pipe"});
}

TEST_CASE_METHOD(Victim, "a signal that the caller ignores is ignored") {
    succeed(
        "trap '' INT; mkfifo pipe; longtail render pipe --ir ir.wav -o out.wav & exec 3>pipe; kill -INT $!;"
        "cat in.wav >&3; exec 3>&-; wait $!");
    CHECK(audio("out.wav").samples.frames() == 1'200'299);
}

TEST_CASE_METHOD(Victim, "a render that is killed at any point leaves its whole output or what was there") {
    const auto [output, options] =
        GENERATE(table<std::string, std::string>({{"new.wav", ""},
                                                  {"new.flac", ""},
                                                  {"old.wav", " --force"},
                                                  {"old.wav", " --force --format s16 --gain 20"}}));
    const std::string line = "longtail render in.wav --ir ir.wav --quiet -o " + output + options;
    succeed(line);
    const std::string whole = bytes(output);

    std::mt19937 random(1);
    std::size_t unfinished = 0;
    for (int round = 0; round < 4 || (unfinished == 0 && round < 100); ++round) {
        succeed("rm -f new.*; echo -n precious >old.wav");
        const std::string command =
            line + killAfter(random() % whole.size(), round % 4 == 3 ? "TERM" : "KILL");
        INFO(command);
        run(command);
        unfinished += !exists(*this / output) || bytes(output) == "precious" ? 1U : 0U;
        for (const std::string& name : names()) {
            // A kill between naming a finished file and moving it over the old one leaves both.
            const bool isOutput = name == output || (output == "old.wav" && name.ends_with(".part"));
            INFO(name);
            CHECK((name == "in.wav" || name == "ir.wav" || (name == "old.wav" && bytes(name) == "precious") ||
                   (isOutput && bytes(name) == whole)));
        }
        succeed("rm -f .longtail-*");
    }
    CHECK(unfinished > 0);
}

TEST_CASE_METHOD(Victim, "a write that fails at the first, a middle or the last block is an error") {
    const std::string output = GENERATE("old.wav", "new.flac", "new.aiff", "new.caf", "new.w64");
    write("in.wav", noiseBuffer(2, 40'000, 1, 0.4F));
    const std::string line = "longtail render in.wav --ir ir.wav --force -o ";
    succeed(line + "whole-" + output);
    const std::size_t blocks = (bytes("whole-" + output).size() - 1) / 1024;
    for (const std::size_t limit : {std::size_t{1}, blocks / 2, blocks})
        checkRefused("ulimit -f " + std::to_string(limit) + "; " += line + output,
                     output + ": File too large");
}

TEST_CASE_METHOD(Victim, "a pipe that closes early is an error, spooled or not") {
    for (const std::string format : {"f32", "s24"})
        checkRefused("TMPDIR=$PWD longtail render in.wav --ir ir.wav --format " + format +
                         " -o - | head -c 999 >/dev/null",
                     "cannot write standard output: Broken pipe");
}

TEST_CASE_METHOD(Victim, "a file that may not be read or a folder that may not be written is an error") {
    const std::string render =
        std::string(geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search " : "") +
        "longtail render --force ";
    succeed("cp ir.wav secret.wav; mkdir shut clips clips/shut; cp ir.wav clips; chmod 0 secret.wav; chmod "
            "500 shut");
    checkRefused(render + "secret.wav --ir ir.wav -o old.wav", "cannot open secret.wav: Permission denied");
    checkRefused(render + "in.wav --ir secret.wav -o old.wav", "cannot open secret.wav: Permission denied");
    checkRefused(render + "in.wav --ir ir.wav -o shut/new.wav",
                 "cannot write shut/new.wav: Permission denied");
    const Result batch = run("chmod 0 clips/shut; " + render +
                             "clips --ir ir.wav -o wet/; s=$?; chmod 700 clips/shut; exit $s");
    CHECK(batch.status == 1);
    CHECK_THAT(batch.err, mentions("clips/shut: Permission denied") && mentions("1 rendered"));
}
