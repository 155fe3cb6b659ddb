#include "tests/capture/scripted_game.hpp"

#include "server/content/load.hpp"
#include "server/record/replicate.hpp"
#include "tests/capture/capture_tools.hpp"

namespace skerry::test {
namespace {

constexpr Seat fresh_seat{0};
constexpr Seat hardy_seat{1};
constexpr Seat kept_seat{2};

record::ContentPtr bundled_content() {
    static const record::ContentPtr content = content::load(content::read_data()).content;
    return content;
}

} // namespace

ScriptedGame::ScriptedGame(std::uint64_t seed, Ticks docking_lasts)
    : content_(bundled_content()), world_(sim::make_world(content_, {.seed = seed, .bank = 500})),
      random_{seed}, docking_lasts_(docking_lasts) {}

/// Adds the commands that are due when the docking is `age` ticks old.
void ScriptedGame::command(Ticks age, sim::TickInput& input) {
    const replica::Enemy& enemy = state_.enemies[random_.below(std::ssize(state_.enemies))];
    const Vec2 outpost = state_.enemies.front().transform.position();
    if (age == one_tick) {
        // Those who stay from the docking before are at home, so one starts afresh among the guards.
        input.commands = {sim::Leave{fresh_seat, false}, sim::Join{fresh_seat, outpost},
                          sim::Join{hardy_seat, outpost, true}, sim::Join{kept_seat, outpost}};
    } else if (age == docking_lasts_) {
        input.commands = {sim::Leave{kept_seat, true}, sim::Depart{}};
    } else if (state_.docking.cycle == 0 && age.count == docking_lasts_.count / 4) {
        input.commands = {sim::Reload{content_}};
    } else if (age.count == 5) {
        const auto ask = [&](Seat seat, world::RequestKind kind, std::uint32_t index) {
            return sim::Ask{seat, {kind, state_.epoch, static_cast<std::uint16_t>(index), outpost}};
        };
        const std::uint32_t cycle = state_.docking.cycle;
        input.commands = {sim::KeepBack{100},
                          ask(hardy_seat, world::RequestKind::propose, cycle),
                          ask(fresh_seat, world::RequestKind::agree, cycle),
                          ask(kept_seat, world::RequestKind::agree, cycle),
                          ask(hardy_seat, world::RequestKind::vote, 0),
                          ask(fresh_seat, world::RequestKind::vote, 1),
                          ask(fresh_seat, world::RequestKind::ping, 0)};
    } else if (age.count % 20 == 0) {
        const auto archetype = static_cast<world::Archetype>(spawned_++ % content_->enemies.size());
        input.commands = {sim::Spawn{archetype, outpost, random_.angle()}};
    } else if (age.count % 20 == 10) {
        const auto status = static_cast<world::Status>(random_.below(index_of(world::Status::venom)));
        input.commands = {sim::Damage{enemy.net.actor_id, hardy_seat, 25, world::Element::ice, 3, status}};
    }
}

sim::TickInput ScriptedGame::next_input() {
    sim::TickInput input;
    command(state_.tick + one_tick - state_.docking.docked_at, input);
    for (const replica::Player& player : state_.players) {
        world::Input& controls = input.inputs.emplace_back(sim::SeatInput{player.seat}).input;
        controls.view_tick = state_.tick - Ticks{random_.below(6)};
        // A course is held for a third of a second.
        Random course{core::mix(core::mix(state_.epoch, index_of(player.seat)), state_.tick.count / 10)};
        controls.move_x = static_cast<std::int8_t>(course.between(-127, 127));
        controls.move_y = static_cast<std::int8_t>(course.between(-127, 127));
        controls.aim = course.angle();
        controls.strike = course.coin();
        controls.dodge = random_.below(40) == 0;
        controls.cast = random_.below(40) == 0;
        controls.technique = static_cast<world::TechniqueId>(random_.below(content_->player_techniques));
    }
    return input;
}

record::Frame ScriptedGame::next_frame() {
    sim::TickInput input;
    std::span<const world::Event> events;
    if (std::exchange(begun_, true)) {
        input = next_input();
        events = sim::step(*world_, input);
    }
    record::replicate(*world_, state_);
    return record::frame_of(*world_, input, state_, events);
}

std::vector<replica::State> ScriptedGame::record_to(const std::filesystem::path& file, Ticks last) {
    record::FrameWriter writer =
        must(record::FrameWriter::create(file, capture::new_header(capture::Kind::server), next_frame()));
    std::vector<replica::State> states{state_};
    while (state_.tick < last) {
        writer.write(next_frame());
        states.push_back(state_);
    }
    must(writer.file().finish());
    return states;
}

} // namespace skerry::test
