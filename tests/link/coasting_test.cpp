#include "client/link/prediction.hpp"
#include "tests/link/sparse_feed.hpp"

#include <functional>

namespace skerry::link::test {
namespace {

constexpr Length walk_stride = 125;
constexpr Length frame_stride = walk_stride / 4;

/// How one enemy was shown.
struct Showing {
    Length shortest_step = INT32_MAX;
    Length longest_step = 0;
    Length worst_error = 0;
    Length worst_error_when_told = 0; ///< On the ticks of its updates.
};

/// Tells of an enemy on that course on every `gap`th tick, and watches it from its fourth update on.
Showing watch_course(SparseFeed& feed, int gap, int ticks, const std::function<Vec2(double)>& course) {
    Showing showing;
    const int first = feed.now.count + 1;
    std::optional<Vec2> before;
    for (int tick = 0; tick < ticks; ++tick) {
        feed.send(tick % gap == 0 ? std::vector{SparseFeed::enemy(0, course(tick))}
                                  : std::vector<replica::Enemy>{});
        feed.draw_frames([&] {
            const double shown = feed.view.tick - first;
            if (shown < 3 * gap) {
                return;
            }
            const Vec2 at = feed.view.enemies.at(0).at;
            const Length error = length(at - course(shown));
            showing.worst_error = std::max(showing.worst_error, error);
            if (std::fmod(shown, gap) == 0) {
                showing.worst_error_when_told = std::max(showing.worst_error_when_told, error);
            }
            if (const std::optional<Vec2> last = std::exchange(before, at)) {
                showing.shortest_step = std::min(showing.shortest_step, length(at - *last));
                showing.longest_step = std::max(showing.longest_step, length(at - *last));
            }
        });
    }
    return showing;
}

/// Walks east for 20 ticks and west for 20, about that place.
Vec2 pacing_about(Vec2 middle, double tick) {
    return middle + Vec2{static_cast<Length>(walk_stride * std::abs(std::fmod(tick, 40) - 20)), 0};
}

TEST_CASE("an enemy that is told of every few ticks walks at an even pace, and lags only over long gaps") {
    for (const int gap : {1, 2, 3, 5, 15, 30, 50}) {
        CAPTURE(gap);
        SparseFeed feed;
        const Showing showing = watch_course(feed, gap, 250, [](double tick) {
            return Vec2{static_cast<Length>(180 * one_u + walk_stride * tick), 140 * one_u};
        });
        CHECK(showing.shortest_step >= frame_stride - 2);
        CHECK(showing.longest_step <= frame_stride + 2);
        CHECK(showing.worst_error <= 2 + walk_stride * std::max(gap - 15, 0));
    }
}

TEST_CASE("an enemy that turns back between its updates is put right without a jump") {
    for (const int gap : {3, 7, 13}) {
        CAPTURE(gap);
        SparseFeed feed;
        const Showing showing = watch_course(
            feed, gap, 300, [](double tick) { return pacing_about({180 * one_u, 140 * one_u}, tick); });
        CHECK(showing.longest_step <= 3 * frame_stride + 2);
        CHECK(showing.worst_error <= 2 * walk_stride * gap);
    }
}

TEST_CASE("an enemy near the player is exactly in its place on every tick that it is told of") {
    for (const int gap : {1, 2, 3, 7}) {
        CAPTURE(gap);
        SparseFeed feed;
        const Showing showing =
            watch_course(feed, gap, 200, [&](double tick) { return pacing_about(feed.player, tick); });
        CHECK(showing.worst_error_when_told == 0);
        CHECK(showing.longest_step <= 2 * frame_stride * gap + 2);
    }
}

TEST_CASE("an enemy that is seconds stale is shown at its old place or its new one, and never between") {
    for (const Length away : {3 * one_u, 12 * one_u}) {
        SparseFeed feed;
        const Vec2 old_place = feed.player + Vec2{away + 3 * one_u, 0};
        const Vec2 new_place = feed.player + Vec2{away, 0};
        feed.send({SparseFeed::enemy(0, old_place)});
        feed.send({});
        for (int tick = 0; tick < 160; ++tick) {
            feed.send(tick == 150 ? std::vector{SparseFeed::enemy(0, new_place)}
                                  : std::vector<replica::Enemy>{});
            feed.draw_frames([&] {
                const Vec2 at = feed.view.enemies.at(0).at;
                REQUIRE((at == old_place || at == new_place));
            });
        }
        CHECK(feed.view.enemies.at(0).at == new_place);
    }
}

TEST_CASE("with no updates an enemy soon stops, while its walk goes on looping and its death plays once") {
    SparseFeed feed;
    std::vector enemies{SparseFeed::enemy(0, {one_u, one_u}), SparseFeed::enemy(1, {one_u, one_u})};
    enemies[0].net.clip = enemies[1].net.clip = SparseFeed::walk;
    enemies[1].net.phase = world::Phase::dead;
    feed.send(enemies);
    enemies[0].transform.x = enemies[1].transform.x = 72;
    feed.send(enemies);
    const Ticks last_told = feed.now;
    feed.send({});
    for (int tick = 0; tick < 40; ++tick) {
        feed.send({});
        feed.draw_frames([&] {
            const Ticks age = feed.view.whole_tick() - last_told;
            REQUIRE(feed.view.enemies.at(0).age == age);
            REQUIRE(feed.view.enemies[0].net.anim_frame == age.count % SparseFeed::walk_length.count);
            REQUIRE(feed.view.enemies[1].net.anim_frame ==
                    std::min(age, SparseFeed::walk_length - one_tick).count);
        });
    }
    CHECK(feed.view.enemies[0].at.x == one_u + 4 * walk_stride);
    CHECK(feed.view.enemies[0].velocity == Vec2{});
    CHECK(feed.view.enemies[1].at.x == one_u + walk_stride);
}

TEST_CASE("an enemy neither glides to a rough place nor coasts from one, and is gone when it is said to be") {
    using enum replica::UpdateKind;
    SparseFeed feed;
    const auto shown_after = [&](Length x, replica::UpdateKind kind) {
        feed.send({SparseFeed::enemy(0, {x, one_u})}, kind);
        feed.interpolator.draw(feed.now.count - 0.5, feed.view);
        return feed.view.enemies.empty() ? 0 : feed.view.enemies[0].at.x;
    };
    shown_after(1000, exact);
    CHECK(shown_after(1250, rough) == 1000);
    CHECK(shown_after(1500, exact) == 1250);
    CHECK(shown_after(1500, gone) == 1500);
    CHECK(shown_after(1500, gone) == 0);
}

TEST_CASE("an update that is overtaken by a later tick still counts, and its page removes nobody") {
    SparseFeed feed;
    replica::Page overtaken = feed.next_page();
    overtaken.updates = {{SparseFeed::enemy(3, {one_u, one_u})}};
    feed.block_count = 2;
    feed.send({SparseFeed::enemy(40, {one_u, one_u})});
    feed.interpolator.draw(feed.now.count, feed.view);
    REQUIRE(feed.interpolator.receive(overtaken, Seat{0}));
    feed.interpolator.draw(feed.now.count, feed.view);
    CHECK(feed.view.enemies.size() == 2);
}

TEST_CASE("a fresh enemy blocks the predicted player, and a stale one does not") {
    const auto walked_after = [](Ticks silence) {
        SparseFeed feed;
        feed.send({SparseFeed::enemy(0, feed.player + Vec2{one_u, 0})});
        feed.interpolator.draw((feed.now + silence).count, feed.view);
        InputStream inputs;
        const world::Input east{.move_x = 127};
        inputs.hold(east, 7);
        Predictor().predict(feed.view, feed.interpolator.confirmed()->player, inputs, east, 0);
        return feed.view.players.at(0).motion.at.x - feed.player.x;
    };
    CHECK(walked_after(stale_after) == one_u - 350 - 200);
    CHECK(walked_after(stale_after + one_tick) == 7 * 200);
}

} // namespace
} // namespace skerry::link::test
