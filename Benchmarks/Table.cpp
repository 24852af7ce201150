#include "Table.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ctime>

namespace longtail::bench {
namespace {

double secondsOn(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

std::string shown(const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell.value))
        return *text;
    const double number = std::get<double>(cell.value);
    return std::isnan(number)        ? "-"
           : std::abs(number) >= 100 ? fmt::format("{:.0f}", number)
                                     : fmt::format("{:.3g}", number);
}

} // namespace

void Table::add(const std::vector<Cell>& row) {
    nlohmann::ordered_json object;
    std::string heading;
    std::string line;
    for (const Cell& cell : row) {
        std::visit([&](const auto& value) { object[cell.column] = value; }, cell.value);
        const std::size_t width = &cell == row.data()    ? 34
                                  : &cell == &row.back() ? 0
                                                         : std::max<std::size_t>(cell.column.size(), 8);
        heading += fmt::format("| {:{}} ", cell.column, width);
        line += fmt::format("| {:{}} ", shown(cell), width);
    }
    if (!json_ && heading != heading_)
        fmt::print("\n{}|\n", heading_ = heading);
    fmt::print("{}\n", json_ ? object.dump() : line + '|');
    std::fflush(stdout);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? NAN : values[values.size() / 2];
}

double processSeconds() {
    return secondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

double threadSeconds() {
    return secondsOn(CLOCK_THREAD_CPUTIME_ID);
}

double wallSeconds() {
    return secondsOn(CLOCK_MONOTONIC);
}

} // namespace longtail::bench
