#include "Engine/Preparer.h"

#include "Core/Error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace longtail {
namespace {

/// Compiling takes seconds on a slow driver, and a large response as long again to upload.
double deviceTimeoutSeconds(const VoiceFactory::Order& order) {
    return 120 + order.cpuPlan.hostBytes / 100e6;
}

} // namespace

std::shared_ptr<Preparer> Preparer::start(VoiceFactory factory, Response response) {
    auto self = std::make_shared<Preparer>(std::move(factory));
    Lock lock(self->mutex_);
    self->requested_ = std::make_shared<VoiceFactory::Order>(self->factory_.order(std::move(response)));
    self->runSteps(lock);
    if (self->offered_ == nullptr) {
        lock.unlock();
        self->factory_.environment().waitUntil(HUGE_VAL, [&] {
            const Lock check(self->mutex_);
            return self->nextStep() != Step::none;
        });
        lock.lock();
        self->runSteps(lock);
    }
    self->playing_ = self->take();
    self->factory_.fixBlockFrames(self->playing().plan().blockFrames);
    self->factory_.environment().keeper.watch(self);
    return self;
}

void Preparer::putBack(Voice& voice) {
    if (Voice* empty = nullptr; !offered_.compare_exchange_strong(empty, &voice))
        voice.retire();
}

void Preparer::notePlaying(Voice& voice) {
    playing_ = &voice;
    remind();
}

void Preparer::request(Response response) {
    Lock lock(mutex_);
    const Response& present = playing().response();
    if (response.inputs() != present.inputs() || response.outputs() != present.outputs() ||
        response.sampleRateHz() != present.sampleRateHz())
        throw Error(fmt::format("the new response has {} inputs and {} outputs at {} Hz, but the one playing "
                                "has {} and {} at {} Hz",
                                response.inputs(), response.outputs(), response.sampleRateHz(),
                                present.inputs(), present.outputs(), present.sampleRateHz()));
    requested_ = std::make_shared<VoiceFactory::Order>(factory_.order(std::move(response)));
    busy_ = true;
    remind();
}

void Preparer::attend() {
    Lock lock(mutex_);
    try {
        runSteps(lock);
    } catch (const std::exception& error) {
        if (!lock.owns_lock())
            lock.lock();
        working_ = awaitsDevice_ = false;
        order_ = offeredOrder_;
        const Voice* offered = offered_;
        newest_ = offered != nullptr ? offered : playing_.load();
        reason_ = fmt::format("the response could not be prepared, and the one before it plays on: {}",
                              error.what());
        remind();
    }
}

Preparer::Step Preparer::nextStep() const {
    if (requested_)
        return Step::begin;
    if (awaitsDevice_ && factory_.environment().nowSeconds() > deviceDeadline_)
        return Step::stopAwaiting;
    if (newest_ != nullptr && !leftNewest_ && !newest_->trouble().empty())
        return Step::leaveDevice;
    if (needsCpuVoice_)
        return Step::offerCpuVoice;
    // A device may never catch up, so it does not displace a response that has yet to be heard.
    if (deviceVoice_ && (newest_ == nullptr || newest_ == playing_))
        return Step::offerDeviceVoice;
    return Step::none;
}

void Preparer::runSteps(Lock& lock) {
    working_ = true;
    for (Step step = Step::begin; step != Step::none;) {
        freeRetired(lock);
        step = nextStep();
        if (step == Step::begin) {
            begin();
        } else if (step == Step::stopAwaiting) {
            factory_.environment().devices().markHung();
            doWithoutDevice("the GPU's driver did not answer");
        } else if (step == Step::leaveDevice) {
            leaveDevice(*newest_);
            // Offline the caller rescues itself. Where the CPU would drown, the head alone is better than
            // stutter.
            needsCpuVoice_ = newest_ != playing_ || !order_->needsDeviceFirst;
        } else if (step == Step::offerCpuVoice) {
            needsCpuVoice_ = false;
            const Order order = order_;
            lock.unlock();
            auto voice = factory_.onCpu(*order);
            lock.lock();
            offer(lock, voice);
        } else if (step == Step::offerDeviceVoice) {
            offer(lock, std::exchange(deviceVoice_, nullptr));
        }
        if (playing_ == nullptr && offered_ != nullptr)
            break; // The first voice: nothing can follow it before it plays.
    }
    working_ = false;
    busy_ = !isPrepared() || deviceVoice_ != nullptr;
}

void Preparer::begin() {
    order_ = std::move(requested_);
    newest_ = nullptr;
    deviceVoice_ = nullptr;
    awaitsDevice_ = order_->triesDevice && !leftDevice_;
    needsCpuVoice_ = !(awaitsDevice_ && order_->needsDeviceFirst);
    if (!leftDevice_)
        reason_ = awaitsDevice_ ? "the GPU is getting ready" : order_->reason;
    if (awaitsDevice_)
        askDevice();
}

void Preparer::askDevice() {
    deviceDeadline_ = factory_.environment().nowSeconds() + deviceTimeoutSeconds(*order_);
    // The task holds neither this nor an order that has been superseded, however long the driver takes to
    // reach it.
    factory_.environment().devices().setup()->post(
        [weakSelf = weak_from_this(), weakOrder = std::weak_ptr(order_), factory = factory_] {
            const Order order = weakOrder.lock();
            if (!order)
                return;
            std::shared_ptr<Voice> voice;
            std::string reason;
            try {
                voice = factory.onDevice(*order);
            } catch (const std::exception& error) {
                reason = error.what();
            }
            if (const auto self = weakSelf.lock())
                self->answer(order, std::move(voice), std::move(reason));
        });
}

void Preparer::answer(const Order& order, std::shared_ptr<Voice> voice, std::string reason) {
    const Lock lock(mutex_);
    if (order != order_ || !awaitsDevice_)
        return;
    awaitsDevice_ = false;
    deviceVoice_ = std::move(voice);
    if (!deviceVoice_)
        doWithoutDevice(std::move(reason));
    remind();
}

void Preparer::doWithoutDevice(std::string reason) {
    awaitsDevice_ = false;
    reason_ = std::move(reason);
    needsCpuVoice_ |= order_->needsDeviceFirst;
}

void Preparer::leaveDevice(const Voice& troubled) {
    leftDevice_ = true;
    leftNewest_ |= newest_ == &troubled;
    reason_ = fmt::format("{} was given up because {}", troubled.deviceName(), troubled.trouble());
}

void Preparer::offer(Lock& lock, const std::shared_ptr<Voice>& voice) {
    lock.unlock();
    voice->start([this] { return playing_.load(); }); // Only this thread frees voices, so the leader stays.
    lock.lock();
    newest_ = voice.get();
    leftNewest_ = false;
    offeredOrder_ = order_;
    voices_.push_back(voice);
    if (Voice* unheard = offered_.exchange(voice.get()))
        unheard->retire();
    hostBytes_ += voice->hostBytes();
    deviceBytes_ += voice->deviceBytes();
}

void Preparer::freeRetired(Lock& lock) {
    // The newest is kept for as long as its trouble has not been dealt with.
    const auto keeps = [&](const auto& voice) {
        return !voice->isRetired() || (voice.get() == newest_ && nextStep() == Step::leaveDevice);
    };
    std::vector<std::shared_ptr<Voice>> retired;
    for (auto& voice : voices_)
        if (!keeps(voice)) {
            hostBytes_ -= voice->hostBytes();
            deviceBytes_ -= voice->deviceBytes();
            if (voice.get() == newest_)
                newest_ = nullptr;
            retired.push_back(std::move(voice));
        }
    std::erase(voices_, nullptr);
    lock.unlock();
    retired.clear();
    lock.lock();
}

void Preparer::finishPreparing() {
    factory_.environment().waitUntil(HUGE_VAL, [&] {
        const Lock lock(mutex_);
        if (nextStep() == Step::stopAwaiting)
            remind();
        return isPrepared();
    });
}

bool Preparer::settle(double timeoutSeconds) {
    factory_.environment().workers.wake(); // Offline calls leave short jobs until they are due.
    return factory_.environment().waitUntil(timeoutSeconds, [&] {
        const Lock lock(mutex_);
        return isPrepared() && std::ranges::all_of(voices_, [](const auto& voice) {
                   return !voice->isRetired() && voice->isSettled();
               });
    });
}

Voice& Preparer::rescue(const Voice& troubled) {
    Lock lock(mutex_);
    leaveDevice(troubled);
    lock.unlock();
    const auto voice = factory_.onCpu(factory_.order(troubled.response()));
    voice->start([&] { return &troubled; });
    lock.lock();
    voices_.push_back(voice);
    hostBytes_ += voice->hostBytes();
    if (newest_ == &troubled)
        newest_ = voice.get();
    return *voice;
}

Placement Preparer::placement() const {
    const Lock lock(mutex_);
    const Voice& voice = playing();
    const bool onDevice = voice.plan().usesDevice();
    const bool helps = onDevice && voice.trouble().empty();
    return {voice.plan(), onDevice ? voice.deviceName() : "",
            helps ? fmt::format("{} runs {}", voice.deviceName(),
                                voice.plan().stages.front().runner == Runner::device ? "the whole response"
                                                                                     : "the tail")
                  : reason_,
            order_->overloadsCpu && !helps};
}

} // namespace longtail
