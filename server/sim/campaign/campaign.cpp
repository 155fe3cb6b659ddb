#include "server/enemy/hash.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::campaign {
namespace {

using world::RequestKind;

constexpr std::size_t longest_loadout = 256;
constexpr std::size_t most_recent_lands = 64;

void ping(World& world, Member& member, Vec2 at) {
    if (world.now < member.may_ping_at) {
        return;
    }
    member.may_ping_at = world.now + world.content->campaign.ping_interval;
    const Vec2 on_map{std::clamp(at.x, 0, world.map.width() * one_u),
                      std::clamp(at.y, 0, world.map.height() * one_u)};
    world.emit({world::EventType::pinged,
                find_player(world, member.seat)->id,
                {},
                on_map,
                0,
                world::detail_of(member.seat)});
}

void give_up(World& world, Player& player) {
    if (player.down()) {
        put_home(world, player);
    } else {
        world.campaign.notices.push_back({player.seat, NoticeKind::not_down});
    }
}

/// Answers a request whose index means something only within its epoch.
void answer_indexed(World& world, Member& member, const world::Request& request) {
    const std::size_t choices =
        request.kind == RequestKind::vote ? world.campaign.offers.size() : world.content->purchases.size();
    if (request.epoch != world.epoch || request.index >= choices) {
        world.campaign.notices.push_back(
            {member.seat, request.epoch != world.epoch ? NoticeKind::stale : NoticeKind::no_such_thing});
        return;
    }
    switch (request.kind) {
    case RequestKind::propose: propose(world, member, request.index); break;
    case RequestKind::agree: agree(world, member.seat, request.index); break;
    case RequestKind::object: object(world, member.seat, request.index); break;
    case RequestKind::equip: equip(world, member, request.index); break;
    case RequestKind::unequip: unequip(world, member, request.index); break;
    default: vote(world, member, request.index);
    }
}

void remember_land(Progress& progress) {
    std::erase(progress.recent, progress.docked);
    progress.recent.insert(progress.recent.begin(), progress.docked);
    progress.recent.resize(std::min(progress.recent.size(), most_recent_lands));
}

void forget_docking(Progress& progress) {
    progress.drawn.reset();
    progress.raided = false;
    progress.claimed.clear();
}

/// A chapter whose boss the data has put nowhere must not hold the campaign up for ever.
void pass_chapter_without_boss(World& world) {
    const content::Content& content = *world.content;
    const Progress& progress = world.campaign.progress;
    const Stage stage = stage_of(content, progress);
    if (is_on(world) && chapter_at(content, stage) != nullptr && !won_here(world) &&
        shortfall_of(content, stage, progress.raids).none() && land_of_boss(content, stage) == nullptr) {
        finish_chapter(world);
    }
}

} // namespace

Member* find_member(World& world, Seat seat) {
    const auto found = std::ranges::find(world.campaign.members, seat, &Member::seat);
    return found == world.campaign.members.end() ? nullptr : &*found;
}

const Member* find_member(const World& world, Seat seat) {
    const auto found = std::ranges::find(world.campaign.members, seat, &Member::seat);
    return found == world.campaign.members.end() ? nullptr : &*found;
}

void welcome(World& world, const Join& command) {
    State& state = world.campaign;
    if (find_member(world, command.seat) == nullptr) {
        Member member{.seat = command.seat, .loadout = command.loadout, .score = command.score};
        member.loadout.resize(std::min(member.loadout.size(), longest_loadout));
        dress(world, member);
        state.members.insert(std::ranges::upper_bound(state.members, command.seat, {}, &Member::seat),
                             std::move(member));
    }
    // Their share of the bank is no longer kept back, so they must have the time to object.
    if (state.proposal) {
        state.proposal->decided_at =
            std::max(state.proposal->decided_at, world.now + world.content->campaign.shop.wait);
    }
}

void see_off(World& world, const Leave& command) {
    State& state = world.campaign;
    if (command.keep || find_member(world, command.seat) == nullptr) {
        return;
    }
    // Whoever takes the seat next, even on this tick, must inherit nothing.
    if (state.proposal && state.proposal->by == command.seat) {
        object(world, command.seat, std::nullopt);
    } else if (state.proposal) {
        state.proposal->agreed &= ~only(command.seat);
    }
    std::erase_if(state.members, [&](const Member& member) { return member.seat == command.seat; });
    std::erase_if(state.vetoes, [&](const Veto& veto) { return veto.by == command.seat; });
    for (BossFight& fight : state.boss_fights) {
        fight.fighters &= ~only(command.seat);
    }
}

void answer(World& world, const Ask& command) {
    Player* player = find_player(world, command.seat);
    if (player == nullptr || !player->present) {
        return;
    }
    Member& member = *find_member(world, command.seat);
    const world::Request& request = command.request;
    const bool current = request.epoch == world.epoch;
    switch (request.kind) {
    case RequestKind::stay:
        player->ready = false;
        world.docking.leaves_at.reset();
        break;
    case RequestKind::give_up: give_up(world, *player); break;
    case RequestKind::ping:
        if (current) {
            ping(world, member, request.at);
        }
        break;
    case RequestKind::object:
        // A proposal outlasts a docking, so an objection that crossed with a new epoch must still count.
        if (!current) {
            object(world, command.seat, std::nullopt);
            break;
        }
        [[fallthrough]];
    case RequestKind::propose:
    case RequestKind::agree:
    case RequestKind::equip:
    case RequestKind::unequip:
    case RequestKind::vote: answer_indexed(world, member, request); break;
    case RequestKind::none: break;
    }
}

void begin_docking(World& world) {
    Progress& progress = world.campaign.progress;
    const std::string& land = world.docking.land->id;
    if (!progress.docked.empty() && progress.docked != land) {
        forget_docking(progress);
    }
    progress.docked = land;
    progress.drawn = progress.drawn.value_or(stage_of(*world.content, progress));
    world.owned = owned_in(*world.content, progress);
    draw_offers(world);
}

void end_docking(World& world) {
    State& state = world.campaign;
    Progress& progress = state.progress;
    pass_chapter_without_boss(world);
    const bool won = won_here(world);
    state.last_docking = {world.docking.cycle, world.docking.land->name, won, won && progress.chapter == 0};

    std::string next = chosen_land(world);
    remember_land(progress);
    forget_docking(progress);
    progress.docked = std::move(next);
    state.vetoes.clear();
    for (Member& member : state.members) {
        member = {.seat = member.seat, .loadout = std::move(member.loadout), .last_score = member.score};
    }
}

void reload(World& world) {
    State& state = world.campaign;
    world.owned = owned_in(*world.content, state.progress);
    for (const Member& member : state.members) {
        dress(world, member);
    }
    // What was proposed may now be another thing, or have another price, than friends agreed to.
    if (state.proposal) {
        state.notices.push_back({state.proposal->by, NoticeKind::stale});
        state.proposal.reset();
    }
    draw_offers(world);
}

std::uint64_t hash_onto(std::uint64_t hash, const State& state) {
    // A new field stops this compiling. Notices last only a tick.
    const auto& [progress, kept_back, members, proposal, last_docking, offers, vetoes, boss_fights,
                 boss_fought_until, notices] = state;
    return Hash::of_all(hash, progress, kept_back, members, proposal, last_docking, offers, vetoes,
                        boss_fights, boss_fought_until);
}

std::string_view fault_of(const World& world) {
    const State& state = world.campaign;
    if (!std::ranges::equal(state.members, world.players, {}, &Member::seat, &Player::seat)) {
        return "the campaign's members are not the world's players";
    }
    if (state.proposal && (find_member(world, state.proposal->by) == nullptr ||
                           !world.content->find_purchase(state.proposal->purchase))) {
        return "a proposal is by nobody, or for nothing";
    }
    const auto is_void = [&](const Member& member) {
        return !member.vote.empty() && std::ranges::count(state.offers, member.vote) == 0;
    };
    return std::ranges::any_of(state.members, is_void) ? "a vote is for a land that is not on offer" : "";
}

} // namespace skerry::sim::campaign

namespace skerry::sim {

const Progress& progress_of(const World& world) {
    return world.campaign.progress;
}

std::span<const std::string> loadout_of(const World& world, Seat seat) {
    const campaign::Member* member = campaign::find_member(world, seat);
    return member == nullptr ? std::span<const std::string>() : member->loadout;
}

std::optional<world::Score> score_of(const World& world, Seat seat) {
    const campaign::Member* member = campaign::find_member(world, seat);
    return member == nullptr ? std::nullopt : std::optional(member->score);
}

std::optional<world::Score> last_score_of(const World& world, Seat seat) {
    const campaign::Member* member = campaign::find_member(world, seat);
    return member == nullptr ? std::nullopt : member->last_score;
}

std::span<const Notice> notices_of(const World& world) {
    return world.campaign.notices;
}

} // namespace skerry::sim
