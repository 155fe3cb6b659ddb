#include "proto/capture_generated.h"
#include "server/record/steps.hpp"
#include "shared/replica/wire.hpp"

namespace skerry::record {
namespace {

namespace stored = proto::capture;
using replica::Builder;
using replica::Offset;
using replica::raw;
using replica::to_wire;
using replica::write_all;

Offset<stored::DataFile> write_file(Builder& builder, const std::string& name, const std::string& text) {
    const auto stored_name = builder.CreateString(name);
    return stored::CreateDataFile(builder, stored_name, builder.CreateString(text));
}

Offset<stored::Content> write_content(Builder& builder, const content::Content& content) {
    const auto& [files, scenario] = content.origin;
    const auto stored_files = write_all(
        builder, files, [&](const auto& file) { return write_file(builder, file.first, file.second); });
    return stored::CreateContent(builder, stored_files,
                                 scenario ? write_file(builder, scenario->name, scenario->text) : 0);
}

Offset<stored::Join> write_order(Builder& builder, const sim::Join& join) {
    const auto& [seat, at, invulnerable, bodiless] = join;
    const proto::Vec2 place = to_wire(at.value_or(Vec2{}));
    return stored::CreateJoin(builder, raw(seat), at ? &place : nullptr, invulnerable, bodiless);
}

Offset<stored::Leave> write_order(Builder& builder, const sim::Leave& leave) {
    const auto& [seat, keep] = leave;
    return stored::CreateLeave(builder, raw(seat), keep);
}

Offset<stored::Spawn> write_order(Builder& builder, const sim::Spawn& spawn) {
    const auto& [enemy, at, facing] = spawn;
    const proto::Vec2 place = to_wire(at);
    return stored::CreateSpawn(builder, raw(enemy), &place, facing.turns);
}

Offset<stored::Damage> write_order(Builder& builder, const sim::Damage& damage) {
    const auto& [enemy, by, amount, element, level, inflicts] = damage;
    flatbuffers::Optional<proto::Status> status;
    if (inflicts) {
        status = to_wire<proto::Status>(*inflicts);
    }
    return stored::CreateDamage(builder, raw(enemy), raw(by), amount, to_wire<proto::Element>(element), level,
                                status);
}

Offset<stored::Reload> write_order(Builder& builder, const sim::Reload& reload) {
    return stored::CreateReload(builder, write_content(builder, *reload.content));
}

Offset<stored::Depart> write_order(Builder& builder, const sim::Depart& /*depart*/) {
    return stored::CreateDepart(builder);
}

template <typename Order>
Offset<stored::Command> write_command(Builder& builder, Offset<Order> order) {
    return stored::CreateCommand(builder, stored::OrderTraits<Order>::enum_value, order.Union());
}

stored::SeatInput write_input(const sim::SeatInput& given) {
    const auto& [view_tick, move_x, move_y, aim, strike, dodge, cast, toggle_ready, technique] = given.input;
    return {view_tick.count, aim.turns, move_x, move_y, raw(given.seat),
            raw(technique),  strike,    dodge,  cast,   toggle_ready};
}

template <typename Body>
capture::Bytes simulation_record(Builder& builder, Offset<Body> body) {
    return replica::finish(
        builder,
        stored::CreateSimulation(builder, stored::SimulationBodyTraits<Body>::enum_value, body.Union()));
}

} // namespace

capture::Bytes encode(const Opening& opening) {
    const sim::Start& start = opening.start;
    const auto& [seed, cycle, difficulty, land, harvested, bank] = start.setup;
    Builder builder;
    const auto content = write_content(builder, *opening.content);
    const auto only_land = builder.CreateString(land);
    const auto gone = write_all(builder, harvested, [](Vec2 at) { return to_wire(at); });
    const auto last_shares = start.last_shares ? builder.CreateVector(*start.last_shares) : 0;
    const auto characters = write_all(builder, start.characters, [&](const sim::Character& character) {
        return stored::CreateCharacterDirect(builder, &character);
    });
    return simulation_record(
        builder, stored::CreateStart(builder, content, opening.hash, start.tick.count, start.epoch, seed,
                                     cycle, raw(difficulty), only_land, gone, bank, last_shares,
                                     raw(start.first_actor), start.next_attack, start.next_drop, characters));
}

capture::Bytes encode(const Step& step) {
    const auto& [commands, inputs] = step.input;
    Builder builder;
    const auto write_any = [&](const auto& order) {
        return write_command(builder, write_order(builder, order));
    };
    const auto orders = write_all(
        builder, commands, [&](const sim::Command& command) { return std::visit(write_any, command); });
    return simulation_record(builder, stored::CreateStep(builder, step.tick.count, step.hash, orders,
                                                         write_all(builder, inputs, write_input)));
}

} // namespace skerry::record
