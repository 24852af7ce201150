// The transform that Source/Dsp/BlockTransform.h explains, but for its leaves, which are clFFT's:
//
//     begin → split… → leaves          leaves → join… → finish
//
// Each of these passes splits a transform into RADIX shorter ones, or joins them, in registers. A work-item
// holds RADIX values that lie a leg apart, and the first side of every range is that leg. `twiddles` has a
// factor for each value that a split writes, and `roots` the first half of the 128th roots of unity.
// Bins end up in no natural order, which a product does not mind. BITS is set at build time.

#define RADIX (1 << BITS)
#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); ++index)

float2 times(float2 a, float2 b) {
    return (float2)(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);
}

float2 timesConjugate(float2 a, float2 b) {
    return (float2)(a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y);
}

/// Transforms `values`, which leaves them in bit-reversed order, and stores them with their twiddles.
__attribute__((always_inline)) void splitTo(global float2* to, float2* values, constant float2* roots,
                                            global const float2* twiddles) {
    EACH(level, BITS) {
        EACH(pair, RADIX / 2) {
            const int span = RADIX >> (level + 1), turn = pair & (span - 1), low = 2 * pair - turn;
            const float2 difference = values[low] - values[low + span];
            values[low] += values[low + span];
            values[low + span] = turn == 0 ? difference : timesConjugate(difference, roots[turn * 64 / span]);
        }
    }
    const uint leg = (uint)get_global_size(0), place = (uint)get_global_id(0);
    EACH(index, RADIX) {
        to[index * leg + place] = times(values[index], twiddles[index * leg + place]);
    }
}

/// The inverse of that, times RADIX, for values that have been loaded.
__attribute__((always_inline)) void joinIn(float2* values, constant float2* roots,
                                           global const float2* twiddles) {
    const uint leg = (uint)get_global_size(0), place = (uint)get_global_id(0);
    EACH(index, RADIX) {
        values[index] = timesConjugate(values[index], twiddles[index * leg + place]);
    }
    EACH(level, BITS) {
        EACH(pair, RADIX / 2) {
            const int span = 1 << level, turn = pair & (span - 1), low = 2 * pair - turn;
            const float2 high =
                turn == 0 ? values[low + span] : times(values[low + span], roots[turn * 64 / span]);
            values[low + span] = values[low] - high;
            values[low] += high;
        }
    }
}

/// Makes a row for each block and channel. The samples lie in a ring of chunks, as [chunk][channel][frame].
/// Those from `frames` on, and those not under `limit`, count as zero. Range: leg, channels, blocks.
kernel void begin(global const float* restrict samples, uint chunkBits, uint chunks, uint firstChunk,
                  uint frames, float limit, constant float2* roots, global const float2* restrict twiddles,
                  global float2* restrict rows) {
    const uint leg = (uint)get_global_size(0), channels = (uint)get_global_size(1);
    const uint place = (uint)get_global_id(0), channel = (uint)get_global_id(1),
               block = (uint)get_global_id(2);
    float2 values[RADIX];
    EACH(index, RADIX) {
        const uint frame = (block * RADIX + index) * leg + place;
        uint chunk = firstChunk + (frame >> chunkBits);
        chunk -= chunk >= chunks ? chunks : 0;
        const float sample =
            samples[((size_t)(chunk * channels + channel) << chunkBits) + (frame & ((1U << chunkBits) - 1))];
        values[index] = (frame < frames && fabs(sample) < limit ? sample : 0) * roots[index * 32 / RADIX];
    }
    splitTo(rows + (size_t)(block * channels + channel) * RADIX * leg, values, roots, twiddles);
}

/// Range: leg, the transforms to split.
kernel void split(global float2* restrict rows, constant float2* roots,
                  global const float2* restrict twiddles) {
    const uint leg = (uint)get_global_size(0), place = (uint)get_global_id(0);
    global float2* part = rows + get_global_id(1) * RADIX * leg;
    float2 values[RADIX];
    EACH(index, RADIX) {
        values[index] = part[index * leg + place];
    }
    splitTo(part, values, roots, twiddles);
}

/// Range: leg, the transforms that result.
kernel void join(global float2* restrict rows, constant float2* roots,
                 global const float2* restrict twiddles) {
    const uint leg = (uint)get_global_size(0), place = (uint)get_global_id(0);
    global float2* part = rows + get_global_id(1) * RADIX * leg;
    float2 values[RADIX];
    EACH(index, RADIX) {
        values[index] = part[index * leg + place];
    }
    joinIn(values, roots, twiddles);
    EACH(index, RADIX) {
        part[index * leg + place] = values[index];
    }
}

/// The last pass and the overlap-add. A block's output is its own real part plus the imaginary part of the
/// block before, which is the real part of (own − i · before), so they are added before this pass. `overlaps`
/// keeps the last of `wholeBlocks` for the next job. Samples leave as [output][block][frame], with room for
/// `batch` blocks. Range: leg, outputs, blocks.
kernel void finish(global const float2* restrict rows, uint rowsPerBlock, uint wholeBlocks,
                   global float2* restrict overlaps, constant float2* roots,
                   global const float2* restrict twiddles, global float* restrict samples, uint batch) {
    const uint leg = (uint)get_global_size(0), place = (uint)get_global_id(0);
    const size_t size = RADIX * leg, output = get_global_id(1), block = get_global_id(2);
    global const float2* own = rows + (block * rowsPerBlock + output) * size + place;
    global float2* kept = overlaps + output * size + place;
    global const float2* before = block == 0 ? kept : own - rowsPerBlock * size;
    float2 values[RADIX];
    EACH(index, RADIX) {
        values[index] = own[index * leg] + (float2)(1, -1) * before[index * leg].yx;
    }
    joinIn(values, roots, twiddles);
    EACH(index, RADIX) {
        samples[(output * batch + block) * size + index * leg + place] =
            timesConjugate(values[index], roots[index * 32 / RADIX]).x;
    }
    if (block == 0 && wholeBlocks > 0) {
        EACH(index, RADIX) {
            kept[index * leg] = own[(size_t)(wholeBlocks - 1) * rowsPerBlock * size + index * leg];
        }
    }
}
