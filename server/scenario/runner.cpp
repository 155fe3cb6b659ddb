#include "server/scenario/runner.hpp"

#include "server/sim/report.hpp"

#include <algorithm>

namespace skerry::scenario {
namespace {

/// A scripted player this near its goal has arrived, because an input's stick is too coarse to do better.
constexpr Length arrived_within = 2;

} // namespace

Runner::Runner(Scenario scenario)
    : scenario_(std::move(scenario)), world_(sim::make_world(scenario_.content, scenario_.setup)),
      progress_(scenario_.players.size()) {
    if (scenario_.listed_enemies > 0) {
        first_listed_ = static_cast<std::uint32_t>(sim::count_living(*world_) - scenario_.listed_enemies);
    }
}

bool Runner::finished() const {
    return sim::tick_of(*world_) >= scenario_.length;
}

world::Input Runner::scripted_input(Seat seat, Ticks now) {
    const Player& player = scenario_.players[index_of(seat)];
    Progress& progress = progress_[index_of(seat)];
    world::Input input{.view_tick = sim::no_lag};
    for (; progress.next < player.script.size() && player.script[progress.next].at <= now; ++progress.next) {
        const Step& step = player.script[progress.next];
        const Ticks until = now + std::max(step.hold, one_tick);
        progress.goal = step.move_to ? step.move_to : progress.goal;
        progress.strike_until = step.strike ? until : progress.strike_until;
        progress.cast_until = step.cast ? until : progress.cast_until;
        progress.technique = step.cast ? step.technique : progress.technique;
        progress.aim = step.face.value_or(progress.aim);
        progress.aim = step.dodge.value_or(step.strike.value_or(step.cast.value_or(progress.aim)));
        input.dodge = input.dodge || step.dodge;
        input.toggle_ready = input.toggle_ready != step.ready;
    }
    input.aim = progress.aim;
    input.strike = now < progress.strike_until;
    input.cast = now < progress.cast_until;
    input.technique = progress.technique;

    // A dodge goes the way of the walk, if there is one, so the walk pauses for the tick on which it starts.
    if (progress.goal && !input.dodge) {
        const std::optional<sim::PlayerReport> seen = sim::report_player(*world_, seat);
        const Vec2 at = seen ? seen->at : player.at.value_or(*progress.goal);
        world::walk_toward(input, *progress.goal - at, scenario_.content->tuning.player.rules.speed);
        if (seen && within(at, *progress.goal, arrived_within)) {
            progress.goal.reset();
        }
    }
    return input;
}

std::span<const world::Event> Runner::step(const sim::TickInput& extra, const sim::PassListener& after) {
    const Ticks now = sim::tick_of(*world_) + one_tick;
    input_.commands.clear();
    input_.inputs = extra.inputs;
    for (std::size_t i = 0; i < scenario_.players.size(); ++i) {
        const auto seat = static_cast<Seat>(i);
        if (now == one_tick) {
            input_.commands.emplace_back(scenario_.players[i].join(seat));
        }
        const world::Input input = scripted_input(seat, now);
        if (std::ranges::find(extra.inputs, seat, &sim::SeatInput::seat) == extra.inputs.end()) {
            input_.inputs.push_back({seat, input});
        }
    }
    for (; next_blow_ < scenario_.blows.size() && scenario_.blows[next_blow_].at <= now; ++next_blow_) {
        sim::Damage damage = scenario_.blows[next_blow_].damage;
        damage.enemy = sim::enemy_with_index(*world_, first_listed_ + scenario_.blows[next_blow_].enemy);
        input_.commands.emplace_back(damage);
    }
    input_.commands.insert(input_.commands.end(), extra.commands.begin(), extra.commands.end());
    return sim::step(*world_, input_, after);
}

} // namespace skerry::scenario
