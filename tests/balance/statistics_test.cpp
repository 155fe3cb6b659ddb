#include "server/balance/summary.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

namespace skerry::balance {
namespace {

doctest::Approx about(double value) {
    return doctest::Approx(value).epsilon(0.0005);
}

std::vector<double> one_to(std::size_t last) {
    std::vector<double> values(last);
    std::iota(values.begin(), values.end(), 1.0);
    return values;
}

/// Made-up fights whose damage is skewed, as real damage is, and of which one in ten times out.
std::vector<FightResult> made_up_fights(Random& random, std::size_t count, std::int32_t more_damage = 0) {
    std::vector<FightResult> fights(count);
    for (FightResult& fight : fights) {
        fight.outcome = random.below(10) == 0 ? Outcome::timed_out : Outcome::won;
        fight.length = {random.between(60, 120)};
        fight.damage_taken = more_damage + (random.below(4) == 0 ? random.between(10, 40) : 0);
        fight.downs = random.below(20) == 0 ? 1 : 0;
        fight.haul = random.below(5);
    }
    return fights;
}

std::vector<Change> judged(std::span<const FightResult> before, std::span<const FightResult> after) {
    std::vector<Change> changes = compare(before, after);
    std::vector<Change*> all(changes.size());
    std::iota(all.begin(), all.end(), changes.data());
    judge_together(all);
    return changes;
}

TEST_CASE("a share has Wilson's interval, which has width even when nothing happened") {
    CHECK(estimate_share(81, 263).low == about(0.2553));
    CHECK(estimate_share(81, 263).high == about(0.3662));
    CHECK(estimate_share(0, 20).low == 0);
    CHECK(estimate_share(0, 20).high == about(0.1611));
    CHECK(estimate_share(20, 20).high == 1);
}

TEST_CASE("a mean has Student's interval") {
    CHECK(estimate_mean(one_to(10)).value == 5.5);
    CHECK(estimate_mean(one_to(10)).high == about(7.6659));
    CHECK(estimate_mean(one_to(3)).low == about(-0.4841));
    CHECK(std::isinf(estimate_mean(one_to(1)).high));
}

TEST_CASE("a median's interval lies between the ranks that the binomial distribution gives") {
    CHECK(estimate_median(one_to(10)).low == 2);
    CHECK(estimate_median(one_to(10)).high == 9);
    CHECK(estimate_median(one_to(100)).low == 40);
    CHECK(estimate_median(one_to(100)).high == 61);
    CHECK(estimate_median(one_to(2000)).low == 956);
    CHECK(std::isinf(estimate_median(one_to(5)).high));
}

TEST_CASE("fights that were not won lengthen the time to kill, and are never left out of it") {
    std::vector<FightResult> fights(100, {.outcome = Outcome::timed_out, .length = one_second});
    for (std::int32_t i = 0; i < 55; ++i) {
        fights[i] = {.outcome = Outcome::won, .length = one_second * (i + 1)};
    }
    const Estimate mostly_won = summarise(fights).of(Measure::time_to_kill);
    CHECK(mostly_won.value == 50);
    CHECK(std::isinf(mostly_won.high));
    fights.resize(120, {.outcome = Outcome::lost});
    CHECK(std::isinf(summarise(fights).of(Measure::time_to_kill).value));
}

TEST_CASE("a few differences are tested exactly, and many by the normal curve") {
    CHECK(sign_flip_p(std::vector<double>(50, 0)) == 1);
    CHECK(sign_flip_p(std::vector<double>{0, 0, 90, 80, 70, 60}) == 0.125);
    std::vector<double> signs(100, 1);
    std::fill_n(signs.begin(), 40, -1);
    CHECK(std::abs(sign_flip_p(signs) - 0.0569) < 0.001);
}

TEST_CASE("Holm's correction multiplies the smallest p-value most, and keeps their order") {
    const std::vector<double> adjusted = holm_adjusted(std::vector{0.04, 0.01, 0.03, 0.9});
    CHECK(adjusted[1] == about(0.04));
    CHECK(adjusted[2] == about(0.09));
    CHECK(adjusted[0] == about(0.09));
    CHECK(adjusted[3] == about(0.9));
}

TEST_CASE("of comparisons in which only chance differs, about one in twenty at most reports any change") {
    Random random{1};
    int alarms = 0;
    for (int comparison = 0; comparison < 300; ++comparison) {
        const std::vector<FightResult> before = made_up_fights(random, 200);
        const std::vector<Change> changes = judged(before, made_up_fights(random, 200));
        alarms += std::ranges::count(changes, Verdict::changed, &Change::verdict) > 0 ? 1 : 0;
    }
    CHECK(alarms <= 20);
}

TEST_CASE("a real change is found among figures that differ only by chance") {
    Random random{2};
    const std::vector<FightResult> before = made_up_fights(random, 200);
    for (const Change& change : judged(before, made_up_fights(random, 200, 6))) {
        CHECK((change.verdict == Verdict::changed) == (change.measure == Measure::damage_taken));
    }
}

} // namespace
} // namespace skerry::balance
