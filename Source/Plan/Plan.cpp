#include "Plan/Plan.h"

#include <fmt/core.h>

namespace longtail {

std::string toString(const Plan& plan) {
    std::string text;
    for (std::size_t index = 0; index < plan.stages.size(); ++index) {
        const Stage& stage = plan.stages[index];
        if (index == 0 || plan.stages[index - 1].runner != stage.runner)
            text += fmt::format("{}{}", index == 0 ? "" : ", ", name(stage.runner));
        text += fmt::format(" {}×{}", stage.count, stage.size);
    }
    return text;
}

} // namespace longtail
