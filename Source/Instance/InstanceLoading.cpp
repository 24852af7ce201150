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
    Request request = presentRequest();
    lock.unlock();
    request.source.layout = layout;
    request.source.channel = channel;
    submit(std::move(request));
}

void Instance::applyPreset(Preset preset, Misfit misfit) {
    if (!preset.response.files.empty())
        return submit(
            {.source = madeAbsolute(preset.response), .preset = std::move(preset), .misfit = misfit});
    finishFirstLoad();
    edit([&] {
        status_.error.clear();
        if (!refusedState_.empty() || (request_ && request_->preset)) {
            Request request = presentRequest(); // The settings go with that response, if it comes.
            request.preset = preset;
            return beginRequest(std::move(request));
        }
        noteUsersChange();
        hasOwnWork_ = true;
        adoptSettings(preset);
    });
}

/// What asks again for the response that is on its way, or else for the document's.
Instance::Request Instance::presentRequest() const {
    const Document& document = state_.document;
    Request request =
        request_ ? *request_ : Request{.source = document.preset.response, .response = document.response};
    if (!request_ && !document.response && !request.source.isBuiltin())
        request.checksum = document.checksum;
    request.byUser = true;
    return request;
}

/// A document holds a built-in or a linked response only by its name.
void Instance::requestAbsentResponse() {
    if (state_.document.response)
        return;
    Request request = presentRequest();
    request.misfit = Misfit::keep;
    request.byUser = false;
    beginRequest(std::move(request));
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
    finishFirstLoad();
    {
        const std::scoped_lock lock(mutex_);
        beginRequest(std::move(request));
    }
    announce();
}

void Instance::beginRequest(Request request) {
    status_.error.clear();
    status_.requested = request.source;
    status_.activity = Status::Activity::reading;
    request.made = std::chrono::steady_clock::now();
    request_ = std::make_shared<const Request>(std::move(request));
    loading_.request();
}

/// A request that fails must leave a response playing, even if it comes before the first has been made.
void Instance::finishFirstLoad() {
    std::unique_lock lock(mutex_);
    if (!request_ || request_->byUser)
        return;
    lock.unlock();
    loading_.request();
    awaitLoading();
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

std::shared_ptr<const KeptResponse> Instance::read(const Request& request) {
    if (request.source.files.empty())
        throw Error("there is no response to go with that: load one first");
    const std::size_t limitBytes = request.checksum ? 0 : embeddedBytes_; // It was too large before.

    // A pipe or a lost network disk may never answer, so the thread that asks is one that can be left behind.
    const auto task = std::make_shared<std::packaged_task<StoredResponse()>>(
        [files = request.source.files] { return loadResponse(files); });
    std::future<StoredResponse> stored = task->get_future();
    const BackgroundThread reader("longtail read", [task] { (*task)(); });
    for (bool overdue = false; stored.wait_for(pollingInterval) != std::future_status::ready;) {
        if (!overdue && request.isOverdue()) {
            overdue = true;
            loading_.makeRoom();
        }
        if (const std::scoped_lock lock(mutex_); closing_ || (overdue && request_.get() != &request))
            throw Error("the response is no longer wanted");
    }

    auto response = std::make_shared<const KeptResponse>(stored.get(), limitBytes);
    if (request.checksum && response->checksum() != request.checksum)
        throw Error(response->stored().name +
                    " is not the response that was saved with this project: its samples "
                    "differ. To use it anyway, load it");
    return response;
}

void Instance::awaitLoading() {
    for (;; std::this_thread::sleep_for(pollingInterval)) {
        const std::scoped_lock lock(mutex_);
        if (!request_ || status_.activity != Status::Activity::reading)
            break;
        if (request_->isOverdue())
            return;
    }
    loading_.finish();
}

void Instance::noteUsersChange() {
    if (refusedState_.empty())
        history_.remember(document());
    refusedState_.clear();
    ++editCount_;
}

void Instance::adoptSettings(const Preset& preset) {
    Document document = state_.document;
    document.preset.name = preset.name;
    document.preset.settings = preset.settings;
    if (state_.mixLocked)
        document.preset.settings.set(Setting::mix, get(Setting::mix));
    adopt(document);
}

void Instance::commit(const Request& request, const std::shared_ptr<const KeptResponse>& response) {
    if (request.byUser) {
        noteUsersChange();
        hasOwnWork_ = hasOwnWork_ || !request.preset || !isFactoryPreset(*request.preset);
    }
    if (request.preset) {
        slot_.holdGain();
        adoptSettings(*request.preset);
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
