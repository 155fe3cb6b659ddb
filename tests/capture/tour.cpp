#include "tests/capture/tour.hpp"

#include "server/content/load.hpp"
#include "server/record/replicate.hpp"
#include "tests/capture/reel.hpp"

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

Tour::Tour(std::uint64_t seed, Ticks docking_lasts)
    : content_(bundled_content()), world_(sim::make_world(content_, {.seed = seed})), random_{seed},
      docking_lasts_(docking_lasts) {}

/// `age` is the docking's.
void Tour::command(Ticks age, sim::TickInput& input) {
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
    } else if (age.count % 20 == 0) {
        const auto archetype = static_cast<world::Archetype>(spawned_++ % content_->enemies.size());
        input.commands = {sim::Spawn{archetype, outpost, random_.angle()}};
    } else if (age.count % 20 == 10) {
        const auto status = static_cast<world::Status>(random_.below(index_of(world::Status::venom)));
        input.commands = {sim::Damage{enemy.net.actor_id, hardy_seat, 25, world::Element::ice, 3, status}};
    }
}

sim::TickInput Tour::next_input() {
    sim::TickInput input;
    command(state_.tick + one_tick - state_.docking.docked_at, input);
    for (const replica::Player& player : state_.players) {
        world::Input& hands = input.inputs.emplace_back(sim::SeatInput{player.seat}).input;
        hands.view_tick = state_.tick - Ticks{random_.below(6)};
        // A course is held for a third of a second.
        Random course{core::mix(core::mix(state_.epoch, index_of(player.seat)), state_.tick.count / 10)};
        hands.move_x = static_cast<std::int8_t>(course.between(-127, 127));
        hands.move_y = static_cast<std::int8_t>(course.between(-127, 127));
        hands.aim = course.angle();
        hands.strike = course.coin();
        hands.dodge = random_.below(40) == 0;
        hands.cast = random_.below(40) == 0;
        hands.technique = static_cast<world::TechniqueId>(random_.below(content_->player_techniques));
    }
    return input;
}

record::Frame Tour::next_frame() {
    sim::TickInput input;
    std::span<const world::Event> events;
    if (std::exchange(begun_, true)) {
        input = next_input();
        events = sim::step(*world_, input);
    }
    record::replicate(*world_, state_);
    return record::frame_of(*world_, input, state_, events);
}

std::vector<replica::State> Tour::record_to(const std::filesystem::path& file, Ticks last) {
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
