#include "tests/sim/voyage.hpp"

#include "server/record/board.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

std::vector<std::string> crew_names() {
    return {"Ann", "Bo", "Cy"};
}

content::Purchase purchase_of(const std::string& id, std::int32_t cost, const std::string& slot) {
    content::Purchase purchase;
    purchase.id = id;
    purchase.name = "the " + id;
    purchase.cost = cost;
    purchase.slot = slot;
    purchase.prosperity = 1;
    return purchase;
}

} // namespace

Voyage::Voyage() {
    lay(Tile::home, {0, 0, 5, 30});
    land().departs = true;
    land().props = {{world::PropKind::node, at(7, 2), world::Band::deep}};
    content.tuning.docking.node_hits = 1;
    content.lands.resize(7, content::Land(land()));
    const std::vector<std::string> ids{"a", "b", "c", "d", "e", "cove", "deep"};
    for (std::size_t i = 0; i < ids.size(); ++i) {
        content.lands[i].id = ids[i];
        content.lands[i].name = "Land " + ids[i];
        content.lands[i].risk = std::min(static_cast<std::int32_t>(i) + 1, 5);
    }
    content.campaign.chapters = {{"First", "crab", 2, 1}, {"Second", "eel", 3, 0}};
    for (std::int32_t chapter = 0; chapter < 2; ++chapter) {
        enemy::defs::Enemy boss = watcher();
        boss.id = content.campaign.chapters[chapter].boss;
        boss.name = "the " + boss.id;
        boss.tier = world::Tier::boss;
        boss.drops = {{world::DropKind::haul, {}, {90, 90}}, {world::DropKind::health, {}, {20, 20}}};
        content.lands[5 + chapter].placements = {{define(boss), at(30, 15)}};
        content.lands[5 + chapter].chapters = {chapter, chapter};
    }
    content.purchases = {purchase_of("sword", 10, "Weapon"), purchase_of("spear", 20, "Weapon"),
                         purchase_of("well", 30, ""), purchase_of("tower", 40, ""),
                         purchase_of("cannon", 50, "")};
    content.purchases[tower].needs = {well};
    content.purchases[cannon].chapter = 1;
}

void Voyage::resume(Arena& other) {
    content = other.content;
    setup = other.setup;
    setup.cycle = other.seen().cycle;
    setup.bank = other.seen().bank;
    setup.progress = sim::progress_of(other.world());
}

content::Land& Voyage::land_called(std::string_view id) {
    return *std::ranges::find(content.lands, id, &content::Land::id);
}

std::string Voyage::ask(Seat seat, RequestKind kind, std::size_t index) {
    command(sim::Ask{seat, {kind, seen().epoch, static_cast<std::uint16_t>(index)}});
    step();
    return told();
}

std::string Voyage::told() {
    std::string lines;
    for (const sim::Notice& notice : sim::notices_of(world())) {
        lines += (lines.empty() ? "" : "\n") + record::words_for(world(), notice, crew_names());
    }
    return lines;
}

void Voyage::vote_for(Seat seat, std::string_view land) {
    const std::vector<std::string> ids = offers();
    REQUIRE(ask(seat, RequestKind::vote, std::ranges::find(ids, land) - ids.begin()) == "");
}

void Voyage::press_ready(Seat seat) {
    press(seat, {.view_tick = sim::no_lag, .toggle_ready = true});
    step();
}

void Voyage::sail() {
    command(sim::Depart{});
    step();
}

void Voyage::raid() {
    const Seat raider = join(at(6, 2));
    press(raider, {.view_tick = sim::no_lag, .strike = true});
    REQUIRE(until_event(EventType::harvested));
    walk_to(raider, at(3, 2));
    REQUIRE(until_event(EventType::banked));
    command(sim::Leave{raider});
    step();
}

world::Board Voyage::board() {
    return record::board_of(world(), crew_names());
}

std::vector<std::string> Voyage::offers() {
    std::vector<std::string> ids;
    for (const world::Offer& offer : board().offers) {
        ids.push_back(offer.land_id);
    }
    return ids;
}

} // namespace skerry::test
