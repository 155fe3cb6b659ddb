#include "proto/capture_generated.h"
#include "server/record/steps.hpp"
#include "shared/replica/wire.hpp"

namespace skerry::record {
namespace {

namespace stored = proto::capture;
using replica::known;

class StepDecoder {
public:
    StepDecoder(capture::ByteView bytes, const ContentLoader& load)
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
    /// Many offsets may lead to one text.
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

    Opening read(const stored::Start& table) {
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
                             join->invulnerable(), join->bodiless()};
        }
        if (const stored::Leave* leave = command.order_as_Leave()) {
            return sim::Leave{reader_.seat(leave->seat()), leave->keep()};
        }
        if (const stored::Spawn* spawn = command.order_as_Spawn()) {
            return sim::Spawn{
                world::Archetype{spawn->archetype()}, reader_.vec(*spawn->at()), {spawn->facing()}};
        }
        if (const stored::Damage* damage = command.order_as_Damage()) {
            return read(*damage);
        }
        if (const stored::Reload* reload = command.order_as_Reload()) {
            return sim::Reload{read(*reload->content())};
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

    replica::Reader reader_;
    std::size_t text_left_;
    const ContentLoader* load_;
    std::optional<Error> load_failure_;
};

} // namespace

Result<ContentPtr> files_only(content::Origin origin) {
    return std::make_shared<const content::Content>(content::Content{.origin = std::move(origin)});
}

Result<SimulationRecord> decode_simulation(capture::ByteView bytes, const ContentLoader& load) {
    return StepDecoder(bytes, load).decode();
}

} // namespace skerry::record
