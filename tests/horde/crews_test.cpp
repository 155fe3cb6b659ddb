#include "server/record/replicate.hpp"
#include "shared/threads/thread_crew.hpp"
#include "tests/horde/brawl.hpp"
#include "tests/support/backward_crew.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

struct Course {
    std::vector<std::uint64_t> hashes;
    replica::State last;
};

Course course_with(const core::Crew& crew, int enemies, Ticks length) {
    Brawl brawl(enemies);
    sim::employ(brawl.world(), crew);
    Course course;
    while (brawl.world().now < length) {
        brawl.step();
        course.hashes.push_back(sim::state_hash(brawl.world()));
    }
    record::replicate(brawl.world(), course.last);
    return course;
}

} // namespace

TEST_CASE("every crew gives the same hashes and the same replicated state") {
    // It runs into the first sweep of sorting, and is large enough for that to be shared too.
    constexpr int enemies = 4400;
    constexpr Ticks length{36};
    const Course alone = course_with(core::alone, enemies, length);
    const threads::ThreadCrew two(2);
    const threads::ThreadCrew five(5);
    const BackwardCrew backward;
    for (const core::Crew* crew : std::array<const core::Crew*, 3>{&two, &five, &backward}) {
        CAPTURE(crew->hands());
        const Course course = course_with(*crew, enemies, length);
        CHECK(course.hashes == alone.hashes);
        CHECK(course.last == alone.last);
    }
    CHECK(backward.most_parts >= 4);
}

} // namespace skerry::test
