#include "Instance/UndoHistory.h"

namespace longtail {
namespace {

std::size_t responseBytes(const std::deque<Document>& steps) {
    std::size_t bytes = 0;
    const KeptResponse* counted = nullptr;
    for (const Document& step : steps) {
        if (step.response && step.response.get() != counted)
            for (const Taps& channel : step.response->stored().channels)
                bytes += channel->size() * sizeof(float);
        counted = step.response.get();
    }
    return bytes;
}

} // namespace

void UndoHistory::remember(const Document& present) {
    constexpr std::size_t mostSteps = 100;
    constexpr std::size_t mostBytes = 500'000'000;
    future_.clear();
    if (past_.empty() || past_.back() != present)
        past_.push_back(present);
    while (past_.size() > mostSteps || (past_.size() > 1 && responseBytes(past_) > mostBytes))
        past_.pop_front();
}

std::optional<Document> UndoHistory::move(Steps& from, Steps& to, const Document& present) {
    while (!from.empty()) {
        Document step = std::move(from.back());
        from.pop_back();
        if (step != present) {
            to.push_back(present);
            return step;
        }
    }
    return std::nullopt;
}

} // namespace longtail
