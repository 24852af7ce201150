// The chore that turns a request into the document's response.
#include "Instance/Instance.h"

#include "Core/BackgroundThread.h"
#include "Files/Partners.h"
#include "Files/ResponseLoader.h"
#include "Response/Layout.h"

namespace longtail {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds pollingInterval(5);

/// So that a saved path does not depend on the host's working folder.
ResponseSource madeAbsolute(ResponseSource source) {
    for (fs::path& file : source.files) {
        std::error_code error;
        if (const fs::path whole = fs::absolute(file, error); !error && !ResponseSource{{file}}.isBuiltin())
            file = whole;
    }
    return source;
}

} // namespace

void Instance::load(ResponseSource source, Misfit misfit) {
    submit({.source = madeAbsolute(std::move(source)), .misfit = misfit});
}

void Instance::setLayout(Layout layout, std::optional<std::size_t> channel) {
    finishFirstLoad();
    std::unique_lock lock(mutex_);
    const Document& document = state_.document;
    Request request =
        request_ ? *request_ : Request{.source = document.preset.response, .response = document.response};
    lock.unlock();
    request.source.layout = layout;
    request.source.channel = channel;
    submit(std::move(request));
}

void Instance::applyPreset(Preset preset) {
    Request request{.source = madeAbsolute(preset.response), .preset = std::move(preset)};
    if (request.source.files.empty()) {
        finishFirstLoad();
        const std::scoped_lock lock(mutex_);
        request.source = state_.document.preset.response;
        request.response = state_.document.response;
        request.misfit = Misfit::keep;
    }
    submit(std::move(request));
}

void Instance::relocate(const fs::path& file) {
    std::unique_lock lock(mutex_);
    Request request{.source = state_.document.preset.response,
                    .checksum = state_.document.checksum,
                    .misfit = Misfit::keep};
    lock.unlock();

    std::vector<fs::path>& files = request.source.files;
    if (files.size() == 1)
        files = {file};
    else if (const std::vector<fs::path> set = findSet(file); set.size() == files.size())
        files = set;
    else
        for (fs::path& part : files)
            part = file.parent_path() / part.filename();
    request.source = madeAbsolute(request.source);
    submit(std::move(request));
}

void Instance::submit(Request request) {
    if (request.byUser)
        finishFirstLoad();
    {
        const std::scoped_lock lock(mutex_);
        status_.error.clear();
        status_.requested = request.source;
        request.made = std::chrono::steady_clock::now();
        status_.activity = Status::Activity::reading;
        request_ = std::make_shared<const Request>(std::move(request));
    }
    loading_.request();
    announce();
}

/// A request that fails must leave a response playing, even if it comes before the first has been made.
void Instance::finishFirstLoad() {
    std::unique_lock lock(mutex_);
    if (!request_ || request_->byUser)
        return;
    lock.unlock();
    loading_.request();
    loading_.finish();
}

void Instance::cancelRequest() {
    request_.reset();
    status_.activity = Status::Activity::idle;
    status_.error.clear();
}

void Instance::finish() {
    loading_.request();
    loading_.finish();
    refreshing_.finish();
    slot_.settle();
}

void Instance::runRequest() {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const Request> request = request_;
    if (!request)
        return;

    // Runs `work` unlocked, as the given activity. False if another request has come meanwhile.
    const auto during = [&](Status::Activity activity, const auto& work) {
        status_.activity = activity;
        lock.unlock();
        announce();
        work();
        lock.lock();
        return request_ == request;
    };
    Fitting fitting{request->response, request->source};
    std::shared_ptr<Shaper> shaper;
    bool committed = false;
    try {
        if (!fitting.response &&
            !during(Status::Activity::reading, [&] { fitting.response = read(*request); }))
            return;
        fitting.format = status_.format.channelsAndRate();
        if (request->misfit == Misfit::refuse && prepared_ && !during(Status::Activity::preparing, [&] {
                shaper = fitting.makeShaper();
                shaper->shape(request->preset ? request->preset->settings : settings());
            }))
            return;
        tried_ = {fitting, std::move(shaper)};
        commit(*request, fitting.response);
        committed = true;
        cancelRequest();
        if (!request->source.isBuiltin()) // So that the host's next save need not wait.
            during(Status::Activity::packing, [&] { fitting.response->packed(); });
        if (!request_)
            status_.activity = Status::Activity::idle;
    } catch (const std::exception& error) {
        if (!lock.owns_lock())
            lock.lock();
        if (request_ != request && (request_ || !committed))
            return;
        cancelRequest();
        status_.error = error.what();
        status_.errorIsMisfit = dynamic_cast<const MisfitError*>(&error) != nullptr;
        refreshing_.request();
    }
    lock.unlock();
    announce();
}

std::shared_ptr<const KeptResponse> Instance::read(const Request& request) const {
    if (request.source.files.empty())
        throw Error("there is no response to go with that: load one first");
    const std::size_t limitBytes = request.checksum ? 0 : embeddedBytes_; // It was too large before.

    // A pipe or a lost network disk may never answer, so the thread that asks is one that can be left behind.
    const auto task = std::make_shared<std::packaged_task<StoredResponse()>>(
        [files = request.source.files] { return loadResponse(files); });
    std::future<StoredResponse> stored = task->get_future();
    const BackgroundThread reader("longtail read", [task] { (*task)(); });
    while (stored.wait_for(pollingInterval) != std::future_status::ready)
        if (const std::scoped_lock lock(mutex_);
            closing_ || (request_.get() != &request && request.isOverdue()))
            throw Error("the response is no longer wanted");

    auto response = std::make_shared<const KeptResponse>(stored.get(), limitBytes);
    if (request.checksum && response->checksum() != request.checksum)
        throw Error(response->stored().name +
                    " is not the response that was saved with this project: its samples "
                    "differ. To use it anyway, load it");
    return response;
}

/// False if files are still being read, and are overdue.
bool Instance::awaitReading() {
    for (;; std::this_thread::sleep_for(pollingInterval)) {
        const std::scoped_lock lock(mutex_);
        if (!request_ || status_.activity != Status::Activity::reading)
            return true;
        if (request_->isOverdue())
            return false;
    }
}

void Instance::commit(const Request& request, const std::shared_ptr<const KeptResponse>& response) {
    if (request.byUser) {
        if (refusedState_.empty())
            history_.remember(document());
        refusedState_.clear();
        hasOwnWork_ = true;
        ++editCount_;
    }
    if (request.preset) {
        Document document{.preset = *request.preset};
        if (state_.mixLocked)
            document.preset.settings.set(Setting::mix, get(Setting::mix));
        adopt(document);
    } else if (request.byUser && !request.checksum && !request.response) {
        state_.document.preset.name.clear();
    }
    state_.document.preset.response = request.source;
    state_.document.response = response;
    state_.document.responseName = response->stored().name;
    state_.document.checksum = request.source.isBuiltin() ? 0 : response->checksum();
    refreshing_.request();
}

} // namespace longtail
