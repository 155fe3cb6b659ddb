#include "tests/bench/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t allocation_count = 0;
thread_local std::int64_t allocated_bytes = 0;

} // namespace

std::uint64_t skerry::bench::allocations() {
    return allocation_count;
}

std::int64_t skerry::bench::bytes_allocated() {
    return allocated_bytes;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocation_count;
    allocated_bytes += static_cast<std::int64_t>(size);
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    if (void* const memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
