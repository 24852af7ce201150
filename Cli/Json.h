// What `--json` prints. docs/command-line.md lists the keys, which scripts rely on.
#pragma once

#include "Description.h"
#include "Render/Batch.h"

namespace longtail::cli {

std::string toJson(const Job& job, const Outcome& outcome);
std::string toJson(const std::vector<Job>& jobs, const std::vector<Outcome>& outcomes, double seconds);
std::string toJson(const Description& description);
std::string toJson(const DeviceList& list);
std::string toJsonArray(const std::vector<std::string>& documents);

std::string_view name(DeviceType type);

} // namespace longtail::cli
