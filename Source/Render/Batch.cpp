// The inputs are first sorted into groups by their headers. A group's plan then depends on the whole group,
// and not on which file a thread happened to meet first, so a batch gives the same bytes every time.
#include "Render/Batch.h"

#include "Core/Machine.h"
#include "Core/Parallel.h"
#include "Core/Stopwatch.h"
#include "Files/ResponseLoader.h"
#include "Render/Renderer.h"
#include "Response/Transform.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

namespace longtail {
namespace {

namespace fs = std::filesystem;

/// The jobs that share a response, a rate and a channel count. It holds the response only while they run.
class Group {
public:
    void add(const AudioInfo& input) {
        input_ = {input.channels, input.sampleRateHz};
        frames_ += input.frames.value_or(0);
        left_ = ++jobs_;
    }

    RenderReport render(const Job& job, const RenderOptions& options, const BatchOptions& batch) {
        std::unique_ptr<Renderer> renderer;
        try {
            prepare(job, options, batch);
            std::unique_ptr<AudioReader> reader = openAudio(File::open(job.input));
            if (reader->info().channels != input_.channels ||
                reader->info().sampleRateHz != input_.sampleRateHz)
                throw Error(toUtf8(job.input) + " changed while the batch ran");
            requireOutput(job.input, *stored_, job.output, options);
            std::error_code reportedOnWriting;
            fs::create_directories(job.output.parent_path(), reportedOnWriting);

            renderer = borrow(options);
            const Stopwatch stopwatch;
            RenderReport report = renderer->run(std::move(reader), job.input, job.output, {});
            report.seconds = stopwatch.seconds();
            leave(std::move(renderer));
            return report;
        } catch (...) {
            leave(std::move(renderer));
            throw;
        }
    }

private:
    void prepare(const Job& job, const RenderOptions& options, const BatchOptions& batch) {
        const std::scoped_lock lock(mutex_);
        if (failure_)
            throw Error(*failure_);
        if (shaped_)
            return;
        try {
            stored_ = job.response.empty() && batch.response ? *batch.response
                                                             : loadResponse(job.response, options.threads);
            shaped_ = shapeFor(input_, *stored_, options);
        } catch (const Error& error) {
            failure_ = error.what();
            throw;
        }
        // Each renderer holds its own spectra, so a large matrix has fewer of them than there are threads.
        constexpr std::size_t bytesATap = 32;
        const std::size_t bytes =
            distinctTaps(shaped_->response.paths()).size() * shaped_->response.frames() * bytesATap;
        room_ = 1 + memoryLimitBytes() / 4 / (bytes + 1);
    }

    std::unique_ptr<Renderer> borrow(const RenderOptions& options) {
        std::unique_lock lock(mutex_);
        returned_.wait(lock, [&] { return !idle_.empty() || room_ > 0; });
        if (!idle_.empty()) {
            std::unique_ptr<Renderer> renderer = std::move(idle_.back());
            idle_.pop_back();
            return renderer;
        }
        --room_;
        return std::make_unique<Renderer>(*stored_, *shaped_, options, frames_ / jobs_);
    }

    void leave(std::unique_ptr<Renderer> renderer) {
        const std::scoped_lock lock(mutex_);
        if (renderer)
            idle_.push_back(std::move(renderer));
        if (--left_ == 0) {
            idle_.clear();
            shaped_.reset();
            stored_.reset();
        }
        returned_.notify_all();
    }

    AudioInfo input_;
    std::uint64_t frames_ = 0;
    std::size_t jobs_ = 0;

    std::mutex mutex_;
    std::condition_variable returned_;
    std::size_t left_ = 0;
    std::size_t room_ = 0;
    std::optional<std::string> failure_;
    std::optional<StoredResponse> stored_;
    std::optional<ShapedResponse> shaped_;
    std::vector<std::unique_ptr<Renderer>> idle_;
};

class Batch {
public:
    Batch(const std::vector<Job>& jobs, const BatchOptions& batch)
        : jobs_(jobs), batch_(batch), outcomes_(jobs.size()) {}

    std::vector<Outcome> run(RenderOptions options) {
        for (std::size_t job = 0; job < jobs_.size(); ++job)
            attempt(job, [&] { enlist(job); });
        // Group by group, so that few responses are held at once, and the longest first, so that threads end
        // together.
        std::ranges::stable_sort(tasks_, {},
                                 [](const Task& task) { return std::pair(task.group, ~task.frames); });

        const std::size_t threads = options.threadCount();
        options.threads = std::max<std::size_t>(1, threads / std::max<std::size_t>(1, tasks_.size()));
        parallelFor(tasks_.size(), threads, [&](std::size_t index) {
            const Task& task = tasks_[index];
            attempt(task.job,
                    [&] { end(task.job, {.report = task.group->render(jobs_[task.job], options, batch_)}); });
        });
        return std::move(outcomes_);
    }

private:
    struct Task {
        std::size_t job;
        Group* group;
        std::uint64_t frames;
    };

    void enlist(std::size_t index) {
        const Job& job = jobs_[index];
        if (std::error_code ignored; batch_.skipExisting && fs::is_regular_file(job.output, ignored))
            return end(index, {Outcome::Status::skipped});
        if (isStream(job.input))
            throw Error(toUtf8(job.input) + " is a pipe or a device, and a batch reads files");
        const AudioInfo info = openAudio(File::open(job.input))->info();
        Group& group = groups_[{job.response, info.sampleRateHz, info.channels}];
        group.add(info);
        tasks_.push_back({index, &group, info.frames.value_or(0)});
    }

    void attempt(std::size_t job, const std::function<void()>& work) {
        try {
            work();
        } catch (const std::bad_alloc&) {
            fail(job, "there is not enough memory");
        } catch (const std::exception& error) {
            fail(job, error.what());
        }
    }

    void fail(std::size_t job, const char* cause) {
        Outcome outcome{Outcome::Status::failed};
        outcome.error = cause;
        end(job, std::move(outcome));
    }

    void end(std::size_t job, Outcome outcome) {
        const std::scoped_lock lock(reporting_);
        outcomes_[job] = std::move(outcome);
        if (batch_.onOutcome)
            batch_.onOutcome(jobs_[job], outcomes_[job]);
    }

    const std::vector<Job>& jobs_;
    const BatchOptions& batch_;
    std::map<std::tuple<std::vector<fs::path>, double, std::size_t>, Group> groups_;
    std::vector<Task> tasks_;
    std::mutex reporting_;
    std::vector<Outcome> outcomes_;
};

/// Only loading a routing file shows which audio it reads. That matters where an output is to replace a file.
std::vector<fs::path> filesOfResponses(const std::vector<Job>& jobs, const RenderOptions& options,
                                       const BatchOptions& batch) {
    std::vector<fs::path> files = batch.response ? batch.response->files : std::vector<fs::path>();
    std::error_code absent;
    if (options.existing == Existing::refuse ||
        std::ranges::none_of(jobs, [&](const Job& job) { return exists(job.output, absent); }))
        return files;
    std::set<fs::path> sources;
    for (const Job& job : jobs)
        sources.insert(job.response.begin(), job.response.end());
    for (const fs::path& source : sources) {
        try {
            if (is_regular_file(source, absent))
                std::ranges::copy(loadResponse({source}, options.threads).files, std::back_inserter(files));
        } catch (const Error&) {
            continue; // Its own jobs report that.
        }
    }
    return files;
}

} // namespace

std::vector<Outcome> renderBatch(const std::vector<Job>& jobs, const RenderOptions& options,
                                 const BatchOptions& batch) {
    requireSeparateOutputs(jobs, filesOfResponses(jobs, options, batch));
    requireDevice(options.device);
    return Batch(jobs, batch).run(options);
}

} // namespace longtail
