#include "tests/support/process.hpp"

#include <chrono>
#include <thread>

namespace skerry::test {

bool eventually(const std::function<bool()>& condition, int limit_seconds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(limit_seconds);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > limit) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    return true;
}

} // namespace skerry::test
