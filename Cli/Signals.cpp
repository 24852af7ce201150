#include "Signals.h"

#include "Console.h"
#include "Files/OutputFile.h"

#include <csignal>
#include <thread>

namespace longtail::cli {

void cleanUpOnSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t endings;
    sigemptyset(&endings);
    for (const int ending : {SIGINT, SIGTERM, SIGHUP}) // One may be ignored, as under nohup.
        if (struct sigaction now{}; sigaction(ending, nullptr, &now) == 0 && now.sa_handler != SIG_IGN)
            sigaddset(&endings, ending);
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);

    // A thread of its own can act while the others wait on a pipe or a device.
    std::thread([endings] {
        int ending = 0;
        sigwait(&endings, &ending);
        abandonOutputs();
        printError("interrupted: no unfinished output was kept");
        std::signal(ending, SIG_DFL); // Dying of the signal tells a shell to stop its loop as well.
        pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
        std::raise(ending);
    }).detach();
}

} // namespace longtail::cli
