#include "Programs.h"

#include "Core/Error.h"
#include "Files/AudioReader.h"
#include "Files/OutputFile.h"
#include "Table.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace longtail::bench {

namespace fs = std::filesystem;

WorkFolder::WorkFolder() {
    std::string name =
        (fs::exists("/dev/shm") ? fs::path("/dev/shm") : fs::temp_directory_path()) / "longtail-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw Error("cannot make " + name);
    fs::current_path(path_ = name);
}

WorkFolder::~WorkFolder() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
    fs::remove_all(path_, ignored);
}

double secondsToRun(std::vector<std::string> words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "printed.txt", O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    const double start = wallSeconds();
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (int status = 0; error != 0 || waitpid(child, &status, 0) < 0 || status != 0)
        throw Error(words[0] + " is missing, or failed");
    return wallSeconds() - start;
}

void writeFile(const fs::path& path, ConstChannels audio, std::size_t frames, double rateHz,
               SampleFormat samples) {
    OutputFile output(path, Existing::replace);
    const auto writer =
        createAudio(output.file(), outputFormatFor(path, samples), {audio.channels(), rateHz, frames});
    for (std::size_t frame = 0; frame < frames; frame += audio.frames())
        writer->write(audio.slice(0, std::min(audio.frames(), frames - frame)));
    writer->finish();
    output.commit();
}

void checkFile(const fs::path& path, double seconds, const Probe& probe, double limitDb) {
    const auto reader = openAudio(File::open(path));
    const auto frames = static_cast<std::size_t>(seconds * reader->info().sampleRateHz);
    Buffer block(reader->info().channels, 4'096);
    Probe::Tally tally(probe);
    for (std::size_t frame = 0; frame < frames; frame += block.frames()) {
        const Channels part = block.view().slice(0, std::min(block.frames(), frames - frame));
        if (reader->read(part) < part.frames())
            throw Error(path.string() + " is too short");
        tally.check(part, frame);
    }
    tally.errorDb(path.string(), limitDb);
}

} // namespace longtail::bench
