// Results, printed as they come: a line of a table, or of JSON.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace longtail::bench {

struct Cell {
    std::string column;
    std::variant<std::string, double> value; ///< NaN is "not measured".
};

class Table {
public:
    explicit Table(bool json) : json_(json) {}
    void add(const std::vector<Cell>& row);

private:
    bool json_;
    std::string heading_;
};

double median(std::vector<double> values);

/// Seconds of CPU time over all threads, on the calling thread alone, and on the wall.
double processSeconds();
double threadSeconds();
double wallSeconds();

} // namespace longtail::bench
