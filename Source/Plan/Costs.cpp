#include "Plan/Costs.h"

#include <algorithm>
#include <cmath>

namespace longtail {
namespace {

constexpr double binBytes = 8;

struct Counts {
    double size, batch, transforms;
    double spectraBytes; ///< The partitions and the past inputs.
    double workBytes;    ///< The transforms' own arrays, the overlap and the output.
};

Counts countsOf(const Stage& stage, const Shape::Work& work) {
    const auto size = static_cast<double>(stage.size);
    const auto batch = static_cast<double>(stage.batch);
    const double past = work.inputs * (static_cast<double>(stage.count) + batch - 1);
    return {size, batch, (work.inputs + work.outputs) * batch, (work.partitions + past) * size * binBytes,
            (std::max(work.inputs, work.outputs) + work.outputs) * batch * size * binBytes};
}

/// The time to stream one byte of a working set of this size. Caches fade out rather than end.
double byteSeconds(double workingBytes, const Costs& costs) {
    const auto missed = [&](double capacity) { return std::max(0.0, 1 - capacity / workingBytes); };
    const double second = 1 / costs.secondCacheBytesPerSecond;
    const double last = 1 / costs.lastCacheBytesPerSecond;
    return missed(32e3) * second + missed(costs.secondCacheBytes) * (last - second) +
           missed(costs.lastCacheBytes) * (1 / costs.memoryBytesPerSecond - last);
}

} // namespace

JobCost cpuJobCost(const Stage& stage, const Shape::Work& work, double hotterBytes, const Costs& costs) {
    if (work.terms == 0)
        return {};
    const Counts counts = countsOf(stage, work);
    // Block by block, all partitions but the first are read every other time, and their sum is kept for the
    // next.
    const bool looksAhead = stage.batch == 1 && stage.count > 1;
    const double readShare = looksAhead ? 0.5 + 0.5 / static_cast<double>(stage.count) : 1;
    const double aheadBytes = looksAhead ? work.outputs * counts.size * binBytes : 0;
    const double bytes = counts.spectraBytes + aheadBytes + counts.workBytes;
    const double streaming = byteSeconds(hotterBytes + bytes, costs);

    const double passes = std::max(0.0, std::log2(counts.size / 512));
    const double transform = counts.size * costs.pointSeconds * (1 + 0.1 * passes) + costs.jobSeconds / 2;
    const double arithmetic = (work.terms + work.outputs) * counts.batch * counts.size * costs.termSeconds;
    const double traffic = (counts.spectraBytes * readShare + aheadBytes) * streaming;
    const double products = std::max(arithmetic, traffic) + 0.3 * std::min(arithmetic, traffic);
    // Within a job the transforms' arrays compete only with each other.
    const double staging = counts.workBytes * (streaming + byteSeconds(counts.workBytes, costs));
    return {costs.jobSeconds + counts.transforms * transform + products + staging, 0, 0, bytes};
}

JobCost deviceJobCost(const Stage& stage, Shape::Work work, const DeviceInfo& device, const Costs& costs) {
    if (work.terms == 0)
        return {};
    work.inputs = work.allInputs;
    // OpenCL does not tell a device's bandwidth, but from laptops to servers it follows the compute units.
    const double bandwidth = device.sharesHostMemory ? 25e9 : 16e9 * static_cast<double>(device.computeUnits);
    const Counts counts = countsOf(stage, work);
    const double channelBytes = counts.batch * counts.size * sizeof(float);
    const double copies = (work.inputs + work.outputs) * channelBytes / costs.copyBytesPerSecond;
    const double bus = std::max(work.inputs, work.outputs) * channelBytes / costs.busBytesPerSecond;
    // Tiles read their spectra again for every four blocks, but from the cache.
    const double tiles = stage.batch > 1 ? 0.65 * work.terms * counts.size * binBytes * counts.batch / 4 : 0;
    const double traffic = std::max(counts.spectraBytes, tiles) + 7 * counts.workBytes;
    return {costs.deviceJobSeconds + copies, costs.deviceJobSeconds + bus + traffic / bandwidth, bus,
            counts.spectraBytes + 2 * counts.workBytes};
}

} // namespace longtail
