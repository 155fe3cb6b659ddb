#include "shared/replica/page_checks.hpp"

namespace skerry::replica {
namespace {

/// Keeps the cost of predicting one step small.
constexpr std::int32_t fastest_ability = 10'000;

template <typename... Enums>
void make_known(Enums&... values) {
    (..., (values = known<Enums>(values)));
}

void make_known(world::StatusSet& statuses) {
    statuses.bits &= (1U << count_of<world::Status>)-1;
}

void check(Reader& reader, Player& player) {
    const world::PlayerMotion& motion = player.motion;
    reader.seat(raw(player.seat));
    reader.vec(motion.at);
    for (const Ticks left :
         {motion.dodge_left, motion.dodge_cooldown, motion.strike_cooldown, player.revived_for}) {
        reader.duration(left.count);
    }
    for (const Ticks left : player.technique_cooldowns) {
        reader.duration(left.count);
    }
    reader.in(player.ability.speed.permille, {0, fastest_ability}, "speed");
    reader.amount(player.hp);
    reader.amount(player.haul);
    reader.moment(player.wakes_at.count);
    make_known(player.stance, player.tint);
    make_known(player.statuses);
}

void check(Reader& reader, Telegraph& telegraph) {
    reader.require(telegraph.starts <= telegraph.hits && telegraph.hits <= telegraph.ends,
                   "a telegraph's times are out of order");
    reader.moment(telegraph.starts.count);
    reader.moment(telegraph.ends.count);
    telegraph.shape = reader.shape(telegraph.shape);
    make_known(telegraph.element);
}

void check(Reader& reader, Projectile& projectile) {
    reader.vec(projectile.at);
    reader.vec(projectile.velocity);
    reader.length(projectile.height);
    reader.length(projectile.radius);
    make_known(projectile.element);
}

void check(Reader& reader, Drop& drop) {
    reader.vec(drop.at);
    reader.amount(drop.amount);
    make_known(drop.kind);
}

template <typename Item>
void check_span(Reader& reader, std::optional<Span<Item>>& span) {
    if (!span) {
        return;
    }
    reader.require(span->first <= span->last, "a span ends before it begins");
    std::uint64_t least = span->first;
    for (Item& item : span->items) {
        check(reader, item);
        reader.require(least <= key_of(item) && key_of(item) <= span->last,
                       "a span's items are out of order");
        least = std::uint64_t{key_of(item)} + 1;
    }
}

void check(Reader& reader, world::Event& event) {
    using enum world::EventType;
    reader.vec(event.at);
    reader.amount(event.amount);
    switch (event.type) {
    case impact: reader.length(event.amount); [[fallthrough]];
    case hit:
    case damaged: event.detail = world::detail_of(known<world::Element>(event.detail)); break;
    case banked: reader.seat(event.detail); break;
    default: break;
    }
}

/// Whether this release lacks the event's type, or the enumerator in its detail.
bool is_unknown(const NumberedEvent& numbered) {
    using enum world::EventType;
    const world::Event& event = numbered.event;
    switch (event.type) {
    case suffered:
    case status: return event.detail >= count_of<world::Status>;
    case picked_up: return event.detail >= count_of<world::DropKind>;
    default: return index_of(event.type) >= count_of<world::EventType>;
    }
}

} // namespace

void check_items(Reader& reader, Page& page) {
    for (Span<Enemy>& block : page.blocks) {
        reader.require(block.first / slots_per_block < page.block_count, "a block lies beyond the last");
        for (Enemy& enemy : block.items) {
            make_known(enemy.net.phase, enemy.net.tint);
            make_known(enemy.net.statuses);
        }
    }
    check_span(reader, page.players);
    check_span(reader, page.telegraphs);
    check_span(reader, page.projectiles);
    check_span(reader, page.drops);
    std::erase_if(page.events, is_unknown);
    for (NumberedEvent& numbered : page.events) {
        check(reader, numbered.event);
    }
}

} // namespace skerry::replica
