// The products of partitioned overlap-add, between the forward and the inverse transform:
//
//     store → multiply → (gather)
//
// Every work-item owns what it writes, and every sum has a fixed order, so the same job gives the same bits.
//
// Spectra lie in rows, one for each block and channel. Partitions and the delay line are cut into bands of
// `width` bins, each band in a buffer of its own. OUTPUTS and BLOCKS, the sides of a tile, are set at build
// time.

/// Copies one band of each row into a ring of rows. Range: bins of the band, rows.
kernel void store(global const float2* rows, uint size, uint firstBin, global float2* ring, uint ringRows,
                  uint firstRow, float gain) {
    const size_t width = get_global_size(0), bin = get_global_id(0), row = get_global_id(1);
    ring[((firstRow + (uint)row) % ringRows) * width + bin] = gain * rows[row * size + firstBin + bin];
}

float4 multiplyAdd(float4 h, float4 x, float4 sum) {
    sum += h.xxzz * x;
    sum += (float4)(-h.y, h.y, -h.w, h.w) * x.yxwz;
    return sum;
}

/// Sums one slice of the terms of a group of outputs, two bins to a work-item. A term is a row of the delay
/// line, counted from the first block's, and a partition for each output. Each spectrum is read once for a
/// whole tile. Range: the bin pairs of a strip, tiles of blocks × groups × slices, the strips of the band.
/// Devices start work-groups in about that order, so those that read the same bins meet them in the cache.
kernel void multiply(global const float4* restrict partitions, global const float4* restrict delayLine,
                     uint ringRows, uint firstRow, uint inputs, global const uint* restrict terms,
                     global const uint* restrict groupStarts, uint slices, global float4* restrict sums,
                     uint rowPairs, uint firstPair, uint batch, uint tiles) {
    const size_t pairs = get_global_size(2) * get_global_size(0);
    const size_t pair = get_global_id(2) * get_global_size(0) + get_global_id(0);
    const uint groups = (uint)get_global_size(1) / (tiles * slices), part = (uint)get_global_id(1) / tiles;
    const uint group = part % groups, slice = part / groups;
    const uint firstBlock = (uint)get_global_id(1) % tiles * BLOCKS;

    const uint start = groupStarts[group];
    const uint count = groupStarts[group + 1] - start;
    const uint share = (count + slices - 1) / slices;
    const uint end = start + min(count, share * (slice + 1));
    const uint tileRow = (firstRow + firstBlock * inputs) % ringRows;

    float4 sum[BLOCKS][OUTPUTS];
    for (int block = 0; block < BLOCKS; ++block)
        for (int output = 0; output < OUTPUTS; ++output)
            sum[block][output] = 0;

#pragma unroll 2
    for (uint index = start + share * slice; index < end; ++index) {
        global const uint* term = terms + (size_t)index * (1 + OUTPUTS);
        float4 h[OUTPUTS];
#pragma unroll
        for (int output = 0; output < OUTPUTS; ++output)
            h[output] = partitions[term[1 + output] * pairs + pair];
        uint row = tileRow + term[0];
#pragma unroll
        for (int block = 0; block < BLOCKS; ++block, row += inputs) {
            row -= row >= ringRows ? ringRows : 0;
            const float4 x = delayLine[row * pairs + pair];
#pragma unroll
            for (int output = 0; output < OUTPUTS; ++output)
                sum[block][output] = multiplyAdd(h[output], x, sum[block][output]);
        }
    }

#pragma unroll
    for (int block = 0; block < BLOCKS; ++block)
#pragma unroll
        for (int output = 0; output < OUTPUTS; ++output) {
            const size_t row =
                ((size_t)(slice * batch + firstBlock + block) * groups + group) * OUTPUTS + output;
            sums[row * rowPairs + firstPair + pair] = sum[block][output];
        }
}

/// Adds the other slices of each sum to the first. Range: the bins of one slice.
kernel void gather(global float2* sums, uint slices) {
    const size_t bins = get_global_size(0), bin = get_global_id(0);
    float2 sum = sums[bin];
    for (uint slice = 1; slice < slices; ++slice)
        sum += sums[slice * bins + bin];
    sums[bin] = sum;
}
