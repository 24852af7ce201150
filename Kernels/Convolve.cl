// The device's half of partitioned overlap-add. clFFT runs between these kernels:
//
//     twist → forward FFT → store → multiply → (gather) → inverse FFT → overlapAdd
//
// The transform is the one that Source/Dsp/BlockTransform.h explains. Every work-item owns what it writes,
// and every sum has a fixed order, so the same job gives the same bits.
//
// Spectra lie in rows, one for each block and channel. Partitions and the delay line are cut into bands of
// `width` bins, each band in a buffer of its own. OUTPUTS and BLOCKS, the sides of a tile, are set at build
// time.

/// Turns samples into rows for the forward transform. They lie in a ring of chunks, as
/// [chunk][channel][frame]. Range: bins, channels, blocks.
kernel void twist(global const float* samples, uint chunkBits, uint chunks, uint firstChunk,
                  global const float2* twists, global float2* rows) {
    const size_t size = get_global_size(0), channels = get_global_size(1);
    const size_t bin = get_global_id(0), channel = get_global_id(1), block = get_global_id(2);
    const size_t frame = block * size + bin;
    const size_t chunk = (firstChunk + (uint)(frame >> chunkBits)) % chunks;
    const float sample =
        samples[((chunk * channels + channel) << chunkBits) + (frame & ((1U << chunkBits) - 1))];
    rows[(block * channels + channel) * size + bin] = sample * twists[bin];
}

/// Copies one band of each row into a ring of rows. Range: bins of the band, rows.
kernel void store(global const float2* rows, uint size, uint firstBin, global float2* ring, uint ringRows,
                  uint firstRow) {
    const size_t width = get_global_size(0), bin = get_global_id(0), row = get_global_id(1);
    ring[((firstRow + (uint)row) % ringRows) * width + bin] = rows[row * size + firstBin + bin];
}

float4 multiplyAdd(float4 h, float4 x, float4 sum) {
    sum += h.xxzz * x;
    sum += (float4)(-h.y, h.y, -h.w, h.w) * x.yxwz;
    return sum;
}

/// Sums one slice of the terms of a group of outputs, two bins to a work-item. A term is a row of the delay
/// line, counted from the first block's, and a partition for each output. Each spectrum is read once for a
/// whole tile. Range: bin pairs of the band, groups × slices, tiles of blocks.
kernel void multiply(global const float4* restrict partitions, global const float4* restrict delayLine,
                     uint ringRows, uint firstRow, uint inputs, global const uint* restrict terms,
                     global const uint* restrict groupStarts, uint slices, global float4* restrict sums,
                     uint rowPairs, uint firstPair, uint batch) {
    const size_t pairs = get_global_size(0), pair = get_global_id(0);
    const uint groups = (uint)get_global_size(1) / slices;
    const uint group = (uint)get_global_id(1) % groups, slice = (uint)get_global_id(1) / groups;
    const uint firstBlock = (uint)get_global_id(2) * BLOCKS;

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

/// Undoes the twist, and adds each block's first half to the second half of the block before. The overlap
/// that is kept is that of the last of `wholeBlocks`. Samples leave as [block][output][frame]. Range: frames,
/// outputs.
kernel void overlapAdd(global const float2* rows, uint rowsPerBlock, uint blocks, uint wholeBlocks,
                       global const float2* twists, global float* overlaps, global float* samples) {
    const size_t size = get_global_size(0), outputs = get_global_size(1);
    const size_t frame = get_global_id(0), output = get_global_id(1);
    const float2 twist = twists[frame];
    float overlap = overlaps[output * size + frame];
    for (size_t block = 0; block < blocks; ++block) {
        const float2 value = rows[(block * rowsPerBlock + output) * size + frame];
        samples[(block * outputs + output) * size + frame] = overlap + value.x * twist.x + value.y * twist.y;
        if (block < wholeBlocks)
            overlap = value.y * twist.x - value.x * twist.y;
    }
    overlaps[output * size + frame] = overlap;
}
