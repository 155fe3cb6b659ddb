#include "server/record/steps.hpp"

#include "server/record/campaign_records.hpp"

namespace skerry::record {
namespace {

using replica::argument;
using replica::Builder;
using replica::known;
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
    const auto& [seat, at, invulnerable, bodiless, loadout, score] = join;
    const proto::Vec2 place = to_wire(at.value_or(Vec2{}));
    const stored::Score so_far = stored_score(score);
    return stored::CreateJoin(builder, raw(seat), at ? &place : nullptr, invulnerable, bodiless,
                              builder.CreateVectorOfStrings(loadout), &so_far);
}

Offset<stored::Leave> write_order(Builder& builder, const sim::Leave& leave) {
    const auto& [seat, keep] = leave;
    return stored::CreateLeave(builder, raw(seat), keep);
}

Offset<stored::Spawn> write_order(Builder& builder, const sim::Spawn& spawn) {
    const auto& [enemy, at, facing, overlays] = spawn;
    return stored::CreateSpawn(builder, raw(enemy), argument(at), facing.turns, overlays.own,
                               raw(overlays.affix), raw(overlays.buff));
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

Offset<stored::Ask> write_order(Builder& builder, const sim::Ask& ask) {
    const auto& [kind, epoch, index, at] = ask.request;
    return stored::CreateAsk(builder, raw(ask.seat), raw(kind), epoch, index, argument(at));
}

Offset<stored::KeepBack> write_order(Builder& builder, const sim::KeepBack& keep_back) {
    return stored::CreateKeepBack(builder, keep_back.amount);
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
Bytes simulation_record(Builder& builder, Offset<Body> body) {
    return replica::finish(
        builder,
        stored::CreateSimulation(builder, stored::SimulationBodyTraits<Body>::enum_value, body.Union()));
}

class StepDecoder {
public:
    StepDecoder(ByteView bytes, const ContentLoader& load)
        : reader_("simulation record", bytes, bytes.size()), text_left_(bytes.size()), load_(&load) {}

    Result<SimulationRecord> decode() {
        const auto* record = reader_.root<stored::Simulation>();
        SimulationRecord decoded;
        if (const stored::Start* start = record == nullptr ? nullptr : record->body_as_Start()) {
            decoded = read(*start);
        } else if (const stored::Step* step = record == nullptr ? nullptr : record->body_as_Step()) {
            decoded = read(*step);
        } else {
            reader_.require(false, "it is of no known kind");
        }
        if (load_failure_) {
            return *load_failure_;
        }
        return reader_.result(std::move(decoded));
    }

private:
    /// Many offsets may lead to one string, so the total is limited to the size of the record.
    std::string exact_text(const flatbuffers::String& text) {
        if (!reader_.require(text.size() <= text_left_, "it unfolds to more than its size")) {
            return {};
        }
        text_left_ -= text.size();
        return text.str();
    }

    ContentPtr read(const stored::Content& table) {
        const auto files = reader_.all(table.files(), [&](const stored::DataFile* file) {
            return std::pair(reader_.text(file->name()), exact_text(*file->text()));
        });
        content::Origin origin{{files.begin(), files.end()}};
        if (const stored::DataFile* scenario = table.scenario()) {
            origin.scenario = {reader_.text(scenario->name()), exact_text(*scenario->text())};
        }
        const Result<ContentPtr> content = load_failure_ ? *load_failure_ : (*load_)(std::move(origin));
        if (!content) {
            load_failure_ = content.error();
        }
        return content ? *content : nullptr;
    }

    sim::Character read(const stored::Character& table) {
        // The verifier checks the alignment of a vector's length, and not that of its elements.
        const auto address = reinterpret_cast<std::uintptr_t>(table.fields()->Data());
        const bool aligned = reader_.require(address % alignof(std::int64_t) == 0, "it is misaligned");
        return reader_.all(aligned ? table.fields() : nullptr, std::identity{});
    }

    StartRecord read(const stored::Start& table) {
        const auto read_place = [&](const proto::Vec2* at) { return reader_.vec(*at); };
        sim::Start start{
            .setup = {table.seed(), table.cycle(), known<world::Difficulty>(table.difficulty()),
                      reader_.text(table.land()), reader_.all(table.harvested(), read_place), table.bank()},
            .tick = reader_.moment(table.tick()),
            .epoch = table.epoch(),
            .first_actor =
                static_cast<ActorId>(reader_.amount(static_cast<std::int32_t>(table.first_actor()))),
            .next_attack = table.next_attack(),
            .next_drop = table.next_drop(),
            .characters =
                reader_.all(table.characters(), [&](const auto* character) { return read(*character); })};
        if (table.last_shares() != nullptr) {
            start.last_shares = reader_.all(table.last_shares(), std::identity{});
        }
        read_campaign(reader_, table, start);
        return {read(*table.content()), std::move(start), table.hash()};
    }

    sim::Damage read(const stored::Damage& table) {
        return {ActorId{table.enemy()},
                reader_.seat(table.by()),
                reader_.in(table.amount(), {0, 10'000'000}, "damage"),
                known<world::Element>(table.element()),
                reader_.in(table.level(), {0, 100}, "level"),
                table.inflicts() ? std::optional(known<world::Status>(*table.inflicts())) : std::nullopt};
    }

    sim::Command read(const stored::Command& command) {
        if (const stored::Join* join = command.order_as_Join()) {
            return sim::Join{reader_.seat(join->seat()),
                             join->at() == nullptr ? std::nullopt : std::optional(reader_.vec(*join->at())),
                             join->invulnerable(),
                             join->bodiless(),
                             read_ids(reader_, join->loadout()),
                             read_score(reader_, join->score()).value_or(world::Score{})};
        }
        if (const stored::Leave* leave = command.order_as_Leave()) {
            return sim::Leave{reader_.seat(leave->seat()), leave->keep()};
        }
        if (const stored::Spawn* spawn = command.order_as_Spawn()) {
            return sim::Spawn{world::Archetype{spawn->archetype()},
                              reader_.vec(*spawn->at()),
                              {spawn->facing()},
                              {spawn->own_overlays(), enemy::defs::OverlayId{spawn->affix()},
                               enemy::defs::OverlayId{spawn->buff()}}};
        }
        if (const stored::Damage* damage = command.order_as_Damage()) {
            return read(*damage);
        }
        if (const stored::Reload* reload = command.order_as_Reload()) {
            return sim::Reload{read(*reload->content())};
        }
        if (const stored::Ask* ask = command.order_as_Ask()) {
            return sim::Ask{reader_.seat(ask->seat()),
                            {known<world::RequestKind>(ask->kind()),
                             ask->epoch(),
                             ask->index(),
                             {ask->at()->x(), ask->at()->y()}}};
        }
        if (const stored::KeepBack* keep_back = command.order_as_KeepBack()) {
            return sim::KeepBack{keep_back->amount()};
        }
        reader_.require(command.order_as_Depart() != nullptr, "it has a command of no known kind");
        return sim::Depart{};
    }

    sim::SeatInput read(const stored::SeatInput& input) {
        return {reader_.seat(input.seat()),
                {{input.view_tick()},
                 input.move_x(),
                 input.move_y(),
                 {input.aim()},
                 input.strike(),
                 input.dodge(),
                 input.cast(),
                 input.toggle_ready(),
                 world::TechniqueId{input.technique()}}};
    }

    Step read(const stored::Step& table) {
        const auto read_item = [&](const auto* item) { return read(*item); };
        return {reader_.moment(table.tick()),
                {reader_.all(table.commands(), read_item), reader_.all(table.inputs(), read_item)},
                table.hash()};
    }

    replica::CheckedReader reader_;
    std::size_t text_left_;
    const ContentLoader* load_;
    std::optional<Error> load_failure_;
};

} // namespace

Bytes encode(const StartRecord& opening) {
    const sim::Start& start = opening.start;
    const auto& [seed, cycle, difficulty, land, harvested, bank, progress, kept_back] = start.setup;
    Builder builder;
    const auto content = write_content(builder, *opening.content);
    const auto only_land = builder.CreateString(land);
    const auto gone = write_all(builder, harvested, [](Vec2 at) { return to_wire(at); });
    const auto last_shares = start.last_shares ? builder.CreateVector(*start.last_shares) : 0;
    const auto characters = write_all(builder, start.characters, [&](const sim::Character& character) {
        return stored::CreateCharacterDirect(builder, &character);
    });
    const auto stored_progress = write_record(builder, progress);
    const auto members =
        write_all(builder, start.members, [&](const auto& member) { return write_record(builder, member); });
    const auto proposal = start.proposal ? write_record(builder, *start.proposal) : 0;
    const auto last_docking = start.last_docking ? write_record(builder, *start.last_docking) : 0;
    return simulation_record(
        builder, stored::CreateStart(builder, content, opening.hash, start.tick.count, start.epoch, seed,
                                     cycle, raw(difficulty), only_land, gone, bank, last_shares,
                                     raw(start.first_actor), start.next_attack, start.next_drop, characters,
                                     stored_progress, kept_back, members, proposal, last_docking));
}

Bytes encode(const Step& step) {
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

Result<ContentPtr> files_only(content::Origin origin) {
    return std::make_shared<const content::Content>(content::Content{.origin = std::move(origin)});
}

Result<SimulationRecord> decode_simulation(ByteView bytes, const ContentLoader& load) {
    return StepDecoder(bytes, load).decode();
}

} // namespace skerry::record
