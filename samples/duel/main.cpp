// Loads two enemy files, and fights them with a hero that this program moves itself.
// Usage: duel DATA-FOLDER

#include <server/enemy/battle.hpp>
#include <server/enemy/defs/load.hpp>

#include <iostream>

using namespace skerry;

namespace {

/// The way from the hero to the first enemy that lives.
Vec2 way_to_prey(const enemy::Enemies& enemies, Vec2 from) {
    const auto prey = std::ranges::find_if(enemies.fighters, &enemy::combat::Fighter::alive);
    return enemies.bodies.at[prey - enemies.fighters.begin()] - from;
}

/// Plays one tick, in which the hero walks up to its prey, and swings twice a second.
void play(enemy::Battle& battle, enemy::combat::PlayerCombatant& hero) {
    const Vec2 way = way_to_prey(battle.enemies, hero.body.at);
    const bool near = length(way) <= 3 * one_u / 2;
    if (!near) {
        hero.body.at += with_length(way, Speed{2 * one_u}.per_tick());
    }
    step(battle, {&hero, 1}, [&] {
        if (near && battle.now.count % 15 == 0) {
            const world::Shape arc{world::ShapeKind::arc, hero.body.at,           angle_of(way), one_u,
                                   hero.body.half_size,   Angle::from_degrees(60)};
            swing(battle, hero, arc, {.source = hero.body.id, .damage = 5});
        }
    });
}

void narrate(const enemy::Battle& battle) {
    const auto name = [&](ActorId id) {
        const enemy::Index index = battle.table.find(id);
        return index == enemy::no_index ? "hero" : battle.enemies.kinds[index]->id;
    };
    for (const world::Event& event : battle.events) {
        if (event.type == world::EventType::hit || event.type == world::EventType::damaged) {
            std::cout << name(event.source) << " hits " << name(event.target) << " for " << event.amount
                      << '\n';
        } else if (event.type == world::EventType::died) {
            std::cout << name(event.target) << " dies on tick " << battle.now.count << '\n';
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::filesystem::path folder = argc > 1 ? argv[1] : "data";
    document::DataFiles files;
    for (const char* name : {"enemies/biter.json", "enemies/spitter.json", "models/blob.json"}) {
        const Result<std::string> bytes = document::read_bytes(folder / name);
        if (!bytes) {
            std::cerr << folder / name << ": " << bytes.error().message << '\n';
            return 2;
        }
        files.bytes[name] = *bytes;
    }
    const auto [definitions, problems] = enemy::defs::load(files);
    std::cerr << text_of(problems);
    if (!definitions) {
        return 2;
    }

    enemy::Battle battle;
    battle.definitions = definitions;
    battle.map = {30, 20, world::Tile::floor};
    clear_enemies(battle);
    spawn(battle, {.archetype = *definitions->find_enemy("biter"), .at = {12 * one_u, 10 * one_u}});
    spawn(battle, {.archetype = *definitions->find_enemy("spitter"), .at = {16 * one_u, 10 * one_u}});
    enemy::combat::PlayerCombatant hero{.body = {{5 * one_u, 10 * one_u}, one_u / 3, battle.table.next_id()},
                                        .vitals = {.hp = 100, .max_hp = 100}};

    while (battle.enemies.living > 0 && !hero.down()) {
        play(battle, hero);
        narrate(battle);
    }
    std::cout << "the hero has " << hero.vitals.hp << " hp left\n";
}
