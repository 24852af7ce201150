#include "Cli/Shell.h"

#include "Support/Catch.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace longtail::test {

Result Shell::run(const std::string& line) const {
    const std::string script =
        R"(cd "$1" && PATH=$2:$PATH && exec </dev/null >"$3/out" 2>"$3/err" && set -o pipefail; )" + line;
    const std::array<const char*, 8> arguments{"bash",         "-c",         script.c_str(),         "bash",
                                               path().c_str(), LONGTAIL_BIN, streams_.path().c_str()};
    pid_t child = 0;
    int status = 0;
    REQUIRE(posix_spawnp(&child, "bash", nullptr, nullptr, const_cast<char* const*>(arguments.data()),
                         environ) == 0);
    REQUIRE(waitpid(child, &status, 0) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.bytes("out"),
            streams_.bytes("err")};
}

Result Shell::succeed(const std::string& line) const {
    const Result result = run(line);
    INFO(line << '\n' << result.err);
    REQUIRE(result.status == 0);
    return result;
}

} // namespace longtail::test
