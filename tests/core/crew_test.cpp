#include "shared/threads/thread_crew.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace skerry::test {

TEST_CASE("a crew of any size does each part once, and never gives one hand two parts at once") {
    for (const std::size_t hands : {1, 2, 5}) {
        const threads::ThreadCrew crew(hands);
        std::vector<std::atomic<int>> busy(hands);
        std::atomic<int> clashes = 0;
        for (std::size_t count = 0; count < 300; ++count) {
            std::vector<int> done(count);
            crew.share_runs(count, 7, [&](std::size_t begin, std::size_t end, std::size_t hand) {
                clashes += busy.at(hand)++;
                for (std::size_t i = begin; i < end; ++i) {
                    ++done[i];
                }
                --busy[hand];
            });
            REQUIRE(done == std::vector<int>(count, 1));
        }
        CHECK(clashes == 0);
    }
}

TEST_CASE("a crew's other thread works while the caller does") {
    const threads::ThreadCrew crew(2);
    std::atomic<std::size_t> arrived = 0;
    std::vector<std::thread::id> workers(2);
    crew.share(2, [&](std::size_t part, std::size_t /*hand*/) {
        workers[part] = std::this_thread::get_id();
        for (++arrived; arrived < 2;) {
            std::this_thread::yield();
        }
    });
    CHECK(workers[0] != workers[1]);
}

TEST_CASE("work of one part is done by the caller") {
    const threads::ThreadCrew crew(2);
    for (int round = 0; round < 200; ++round) {
        crew.share(2, [](std::size_t /*part*/, std::size_t /*hand*/) {});
        std::size_t taken_by = 1;
        crew.share(1, [&](std::size_t /*part*/, std::size_t hand) { taken_by = hand; });
        REQUIRE(taken_by == 0);
    }
}

TEST_CASE("a helper joins in however long it has been idle, and the caller waits however long it takes") {
    const threads::ThreadCrew crew(2);
    for (std::chrono::microseconds pause{}; pause.count() < 200; pause += std::chrono::microseconds(2)) {
        std::atomic<std::size_t> arrived = 0;
        bool helped = false;
        crew.share(2, [&](std::size_t /*part*/, std::size_t hand) {
            for (++arrived; arrived < 2;) {
                std::this_thread::yield();
            }
            if (hand == 1) {
                std::this_thread::sleep_for(pause);
                helped = true;
            }
        });
        REQUIRE(helped);
        std::this_thread::sleep_for(pause);
    }
}

} // namespace skerry::test
