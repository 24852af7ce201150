#include "Core/Memory.h"

#include <algorithm>
#include <new>

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#include <sys/mman.h>
#define LONGTAIL_MAPS_PAGES 1
#endif

namespace longtail {
namespace {

constexpr std::align_val_t cacheLine{64};

#ifdef LONGTAIL_MAPS_PAGES
// Large arrays come straight from the kernel: already zero, and in huge pages, which makes them quicker both
// to fault in and to stream through.
constexpr std::size_t mappedFrom = std::size_t{64} << 10;

float* map(std::size_t bytes, FloatArray::Pages pages) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    auto* data = static_cast<float*>(memory);
    // Asking the kernel to populate them would hold a lock that every other thread's mapping waits for.
    constexpr std::size_t pageFloats = 1024;
    for (std::size_t index = 0; pages == FloatArray::Pages::resident && index < bytes / sizeof(float);
         index += pageFloats)
        data[index] = 0;
    return data;
}
#endif

float* allocate(std::size_t size, [[maybe_unused]] FloatArray::Pages pages) {
#ifdef LONGTAIL_MAPS_PAGES
    if (size >= mappedFrom)
        return map(size * sizeof(float), pages);
#endif
    auto* data = static_cast<float*>(::operator new(size * sizeof(float), cacheLine));
    std::fill_n(data, size, 0.0F);
    return data;
}

} // namespace

FloatArray::FloatArray(std::size_t size, Pages pages) : data_(allocate(size, pages), Release{size}) {}

void FloatArray::Release::operator()(float* data) const {
#ifdef LONGTAIL_MAPS_PAGES
    if (size >= mappedFrom) {
        munmap(data, size * sizeof(float));
        return;
    }
#endif
    ::operator delete(data, cacheLine);
}

} // namespace longtail
