// A program that runs beside a test, and waiting for what it does.
#pragma once

#include "Cli/Shell.h"

#include <thread>

namespace longtail::test {

template <typename Condition>
bool eventually(Condition condition) {
    for (int attempt = 0; attempt < 3'000 && !condition(); ++attempt)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return condition();
}

/// A program in the background, which leaves NAME.pid, NAME.log and at its end NAME.status.
class Daemon {
public:
    Daemon(const Shell& shell, std::string name, const std::string& command)
        : shell_(shell), name_(std::move(name)) {
        shell.succeed("n=" + name_ + "; : >$n.log; (timeout 300 sh -c 'echo $$ >$0.pid; exec " + command +
                      "' $n >$n.log 2>&1; echo $? >$n.new; mv $n.new $n.status) & until [ -s $n.pid ]; do "
                      "sleep 0.01; done");
    }
    ~Daemon() {
        signal("TERM");
        status();
    }

    void signal(const std::string& name) const {
        shell_.run("[ -e " + name_ + ".status ] || kill -" + name + " $(cat " + name_ + ".pid)");
    }
    std::string log() const { return shell_.bytes(name_ + ".log"); }
    bool says(const std::string& text) const {
        return eventually([&] { return log().find(text) != std::string::npos; });
    }
    int status() const {
        return eventually([&] { return exists(shell_ / (name_ + ".status")); })
                   ? std::stoi(shell_.bytes(name_ + ".status"))
                   : -1;
    }

private:
    const Shell& shell_;
    std::string name_;
};

} // namespace longtail::test
