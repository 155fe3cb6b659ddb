#include "server/enemy/defs/variants.hpp"
#include "tests/roster/bout.hpp"

#include <algorithm>

namespace skerry::test {
namespace {

using world::EventType;

Ticks sum_of_cooldowns(const enemy::defs::Enemy& kind) {
    Ticks sum = kind.shared_cooldown;
    for (const enemy::defs::Attack& attack : kind.attacks) {
        sum += attack.cooldown;
    }
    return sum;
}

/// What is seen of one enemy that is hit lightly after 1 s, and is dealt a killing blow after 2 s.
struct AffixBout {
    sim::EnemyReport at_first;
    Speed speed;
    Ticks cooldowns;
    bool blocked = false;
    std::optional<Ticks> died;
    std::optional<Ticks> burst;

    AffixBout(const content::Content& bundled, world::Archetype enemy, std::string_view affix) {
        const auto content = std::make_shared<content::Content>(bundled);
        content->lands = {
            {.id = "arena", .map = {20, 20, world::Tile::floor}, .home = {2000, 2000}, .departs = false}};
        enemy::defs::OverlaySet set;
        put_on(set, find_overlay(*content, content->enemy(enemy), affix).value(), *content);
        const sim::WorldPtr world = sim::make_world(content, {});
        sim::step(*world,
                  {{sim::Join{{}, Vec2{8000, 10'000}, true}, sim::Spawn{enemy, {10'000, 10'000}, {}, set}}});
        at_first = sim::report(*world).enemies.at(0);
        REQUIRE(std::ranges::count(at_first.overlays, affix) == 1);
        speed = at_first.definition->speed;
        cooldowns = sum_of_cooldowns(*at_first.definition);
        for (Ticks now = one_tick; now < Ticks::from_seconds(5); now += one_tick) {
            sim::TickInput input{.inputs = {{{}, {.view_tick = sim::no_lag}}}};
            if (now == one_second || now == one_second * 2) {
                input.commands.emplace_back(sim::Damage{at_first.id, {}, now == one_second ? 2 : 100'000});
            }
            for (const world::Event& event : sim::step(*world, input)) {
                note(event, now);
            }
        }
    }

    void note(const world::Event& event, Ticks now) {
        blocked = blocked || (event.type == EventType::blocked && now == one_second);
        died = event.type == EventType::died && event.target == at_first.id ? now : died;
        const bool fiery = event.type == EventType::impact && event.detail == detail_of(world::Element::fire);
        burst = fiery && died ? now : burst;
    }
};

} // namespace

TEST_CASE("each bundled affix does its work on every bundled enemy") {
    content::Content bundled = *content::load(content::read_data()).content;
    bundled.lands.clear();
    bundled.origin = {};
    for (std::size_t k = 0; k < bundled.enemies.size(); ++k) {
        const auto archetype = static_cast<world::Archetype>(k);
        const enemy::defs::Enemy& plain = bundled.enemies[k];
        INFO(plain.id);

        const AffixBout swift(bundled, archetype, "swift");
        CHECK((swift.speed.per_second > plain.speed.per_second || swift.cooldowns < sum_of_cooldowns(plain)));

        const AffixBout barnacled(bundled, archetype, "barnacled");
        CHECK(barnacled.blocked);
        CHECK(barnacled.died == one_second * 2);

        const AffixBout exploding(bundled, archetype, "volatile");
        REQUIRE(exploding.burst);
        CHECK(*exploding.burst >= *exploding.died + one_second);
    }
}

} // namespace skerry::test
