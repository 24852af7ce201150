#include "Suites.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

int main(int argc, char** argv) {
    using namespace longtail::bench;
    using Suite = void (*)(const Workload&, const Settings&, Table&);
    const std::map<std::string, Suite> suites{{"live", measureFlatOut},  {"paced", measurePaced},
                                              {"plans", measurePlans},   {"offline", measureOffline},
                                              {"phases", measurePhases}, {"render", measureRender}};

    Settings settings;
    std::string suite = "live";
    std::vector<std::string> names{"cabinet", "room", "hall", "ambisonic"};
    std::string device = "cpu";
    std::uint64_t seed = 0;
    std::size_t shapes = 40;
    bool json = false;

    CLI::App app("Measures Longtail beside its peers, and checks every output.");
    app.add_option("suite", suite, "live (flat out), paced, plans, offline, phases, render or files")
        ->check(CLI::IsMember({"live", "paced", "plans", "offline", "phases", "render", "files"}));
    app.add_option("workloads", names,
                   "cabinet, room, hall, ambisonic or INPUTSxOUTPUTS:SECONDS:BLOCK,\n"
                   "then any of ,ragged ,block=N ,paths=N ,instances=N ,rate=HZ ,audio=SECONDS");
    const CLI::Option* seeded = app.add_option("--seed", seed, "Draw the workloads from this seed");
    app.add_option("--shapes", shapes, "How many to draw");
    app.add_option("--device", device, "auto, cpu, gpu or opencl:N");

    app.add_option("--runs", settings.runs, "Repeats")->check(CLI::Range(1, 1'000));
    app.add_option("--threads", settings.threads, "The most threads of ours, flat out and offline");
    app.add_flag("!--alone", settings.peers, "Leave the peers out");
    app.add_flag("--json", json, "Print a line of JSON for each row");
    CLI11_PARSE(app, argc, argv);

    try {
        settings.device = longtail::parseDeviceChoice(device);
        Table table(json);
        if (suite == "files") {
            measureFileJobs(settings, table);
            return 0;
        }
        std::vector<Workload> workloads;
        std::transform(names.begin(), names.end(), std::back_inserter(workloads), parseWorkload);
        if (seeded->count() > 0)
            workloads = (suite == "render" || suite == "offline" ? drawRenders : drawWorkloads)(seed, shapes);
        for (const Workload& work : workloads)
            suites.at(suite)(work, settings, table);
    } catch (const std::exception& error) {
        std::cerr << "longtail-bench: " << error.what() << '\n';
        return 1;
    }
}
