#include "server/lab/capture_json.hpp"

#include "server/lab/board_json.hpp"
#include "server/lab/json_text.hpp"
#include "server/record/steps.hpp"
#include "server/scenario/fact.hpp"

#include <fmt/chrono.h>

namespace skerry::lab {
namespace {

using core::to_u;

/// Broken UTF-8 is replaced, because a data file's comments may be in any encoding.
std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Gives an object of nulls, which fixes the order in which those keys are printed.
Json keys(std::initializer_list<const char*> names) {
    Json json;
    for (const char* name : names) {
        json[name] = nullptr;
    }
    return json;
}

std::string hex(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

/// Turns what a capture holds into JSON. An enemy is given its id if the catalogue is known.
class JsonConverter {
public:
    explicit JsonConverter(const world::Catalogue* catalogue = nullptr) : catalogue_(catalogue) {}

    template <typename Item>
    Json convert(const std::vector<Item>& items) const {
        Json list = Json::array();
        for (const Item& item : items) {
            list.push_back(convert(item));
        }
        return list;
    }

    template <typename... Kinds>
    Json convert(const std::variant<Kinds...>& any) const {
        return std::visit([this](const auto& kind) { return this->convert(kind); }, any);
    }

private:
    template <typename Item>
    Json convert(const std::optional<Item>& item) const {
        return item ? convert(*item) : Json();
    }

    template <typename Item>
    Json convert(const replica::Span<Item>& span) const {
        return convert(span.items);
    }

    static Json convert(Vec2 at) { return Json::array({to_u(at.x), to_u(at.y)}); }
    static Json convert(Seat seat) { return index_of(seat); }
    static Json convert(Ticks tick) { return tick.count; }
    static Json convert(replica::RoomState room) { return name_of(room); }
    static Json convert(world::Status status) { return name_of(status); }
    static Json convert(const world::ArchetypeEntry& archetype) { return archetype.id; }

    static Json convert(const capture::Participant& player) {
        return {{"seat", player.seat}, {"name", player.name}};
    }

    static Json convert(const capture::Mark& mark) {
        Json json{{"kind", name_of(mark.kind)},
                  {"seconds", capture::seconds_in(mark.time)},
                  {"tick", mark.tick.count}};
        if (mark.kind == capture::MarkKind::down) {
            json["seat"] = mark.seat;
        } else if (mark.kind == capture::MarkKind::boss_kill) {
            json.update({{"actor_id", mark.actor}, {"boss", mark.boss}});
        }
        return json;
    }

    // Messages.

    static Json convert(const replica::Unknown& /*unknown*/) { return {{"type", "other"}}; }

    static Json convert(const replica::Welcome& welcome) {
        return {{"type", "welcome"}, {"seat", welcome.seat}, {"resumed", welcome.resumed}};
    }

    Json convert(const replica::CataloguePiece& piece) const {
        Json json{{"type", "catalogue"},
                  {"offset", piece.offset},
                  {"bytes", piece.bytes.size()},
                  {"total", piece.total}};
        if (catalogue_ != nullptr && piece.offset + piece.bytes.size() == piece.total) {
            json.update({{"epoch", catalogue_->epoch},
                         {"land", catalogue_->land_id},
                         {"difficulty", name_of(catalogue_->difficulty)},
                         {"archetypes", convert(catalogue_->archetypes)}});
        }
        return json;
    }

    static Json convert(const replica::Member& member) {
        return {{"seat", member.seat}, {"name", member.name}, {"connected", member.connected}};
    }

    Json convert(const replica::Roster& roster) const {
        return {{"type", "roster"}, {"members", convert(roster.members)}};
    }

    Json convert(const replica::Chat& chat) const {
        return {{"type", "chat"}, {"seat", convert(chat.seat)}, {"name", chat.name}, {"text", chat.text}};
    }

    Json convert(const replica::BoardPart& part) const { return board_json(part, catalogue_); }

    static Json convert(const replica::BehaviorVerdict& verdict) {
        return {{"name", verdict.name},
                {"holds", verdict.holds},
                {"why", verdict.why},
                {"source", verdict.source}};
    }

    Json convert(const replica::Inspection& inspection) const {
        return {{"type", "inspection"},
                {"tick", inspection.tick.count},
                {"actor_id", inspection.enemy},
                {"behaviors", convert(inspection.behaviors)},
                {"notes", inspection.notes}};
    }

    // A page's parts.

    template <typename Value>
    static Json field_json(const Value& value, const replica::Unit& unit) {
        if constexpr (std::is_same_v<Value, Vec2>) {
            return convert(value);
        } else if constexpr (std::is_same_v<Value, Angle>) {
            return value.degrees();
        } else if constexpr (std::is_same_v<Value, world::StatusSet>) {
            return scenario::names_of(value);
        } else if constexpr (replica::NamedEnum<Value>) {
            return name_of(value);
        } else {
            Json numbers;
            const auto add = [&](auto number) {
                numbers.push_back(unit.json_divisor == 0
                                      ? Json(number)
                                      : Json(Json(number).get<double>() / unit.json_divisor));
            };
            replica::for_each_number(add, value);
            return numbers.size() == 1 ? numbers.front() : numbers;
        }
    }

    /// Adds the fields in an item's table to `json`. A key that `json` already has keeps its place.
    template <typename Item>
    static Json with_table(Json json, const Item& item) {
        replica::fields<Item>.for_each([&](const auto& row) {
            if (row.use != replica::not_dumped) {
                json[row.name.substr(row.name.find('.') + 1)] = field_json(row.in(item), row.unit);
            }
        });
        return json;
    }

    static Json convert(const replica::Player& player) {
        return with_table(keys({"seat", "actor_id", "at", "facing", "stance", "hp", "haul", "ready"}),
                          player);
    }

    Json convert(const replica::Enemy& enemy) const {
        const std::size_t archetype = index_of(enemy.net.archetype);
        const bool known = catalogue_ != nullptr && archetype < catalogue_->archetypes.size();
        return with_table({{"actor_id", enemy.net.actor_id},
                           {"id", known ? convert(catalogue_->archetypes[archetype]) : Json()},
                           {"at", convert(enemy.transform.position())},
                           {"height", to_u(enemy.transform.altitude())},
                           {"facing", enemy.transform.direction().degrees()}},
                          enemy.net);
    }

    static Json convert(const replica::Telegraph& telegraph) {
        return with_table(
            joined(keys({"id", "attacker", "target"}), {{"at", convert(telegraph.shape.origin)}}), telegraph);
    }

    static Json convert(const replica::Projectile& projectile) { return with_table({}, projectile); }
    static Json convert(const replica::Drop& drop) { return with_table(keys({"id", "kind"}), drop); }

    Json convert(const replica::Docking& docking) const {
        return {
            {"cycle", docking.cycle}, {"departs_at", convert(docking.departs_at)}, {"bank", docking.bank}};
    }

    static Json convert(const replica::NumberedEvent& numbered) {
        const Json stamp{{"tick", numbered.tick.count}, {"number", numbered.number}};
        Json json =
            with_table(joined(keys({"type", "tick", "number", "source", "target"}), stamp), numbered.event);
        if (const auto reason = scenario::reason_of(numbered.event)) {
            json["reason"] = name_of(*reason);
        }
        return json;
    }

    Json convert(const replica::Page& page) const {
        std::vector<replica::Enemy> enemies;
        for (const auto& block : page.blocks) {
            enemies.insert(enemies.end(), block.items.begin(), block.items.end());
        }
        for (const replica::EnemyUpdate& update : page.updates) {
            if (update.kind != replica::UpdateKind::gone) {
                enemies.push_back(update.enemy);
            }
        }
        return {{"type", "page"},
                {"tick", page.tick.count},
                {"epoch", page.epoch},
                {"docking", convert(page.docking)},
                {"players", convert(page.players)},
                {"enemies", convert(enemies)},
                {"telegraphs", convert(page.telegraphs)},
                {"projectiles", convert(page.projectiles)},
                {"drops", convert(page.drops)},
                {"props", page.props.values},
                {"rooms", convert(page.rooms.values)},
                {"events", convert(page.events)}};
    }

    // The records that a capture is simulated from.

    static Json convert(const content::Origin::Scenario& scenario) {
        return {{"name", scenario.name}, {"text", scenario.text}};
    }

    Json convert(const content::Origin& origin) const {
        std::map<std::string, std::string> files = origin.files;
        for (auto& [name, bytes] : files) {
            if (name.ends_with(".png")) {
                bytes = "a picture of " + std::to_string(bytes.size()) + " bytes";
            }
        }
        return {{"files", files}, {"scenario", convert(origin.scenario)}};
    }

    Json convert(const record::StartRecord& opening) const {
        const sim::Setup& setup = opening.start.setup;
        return joined({{"type", "start"},
                       {"tick", opening.start.tick.count},
                       {"hash", hex(opening.hash)},
                       {"seed", setup.seed},
                       {"cycle", setup.cycle},
                       {"difficulty", name_of(setup.difficulty)},
                       {"bank", setup.bank},
                       {"harvested", convert(setup.harvested)},
                       {"characters", opening.start.characters},
                       {"campaign", setup.progress.campaign},
                       {"chapter", setup.progress.chapter},
                       {"owned", setup.progress.owned}},
                      convert(opening.content->origin));
    }

    Json convert(const sim::Join& join) const {
        return {{"type", "join"}, {"seat", join.seat}, {"at", convert(join.at)}, {"loadout", join.loadout}};
    }
    static Json convert(const sim::Ask& ask) {
        return {{"type", "ask"},
                {"seat", ask.seat},
                {"kind", name_of(ask.request.kind)},
                {"index", ask.request.index},
                {"at", convert(ask.request.at)}};
    }
    static Json convert(const sim::KeepBack& kept) {
        return {{"type", "keep_back"}, {"amount", kept.amount}};
    }
    static Json convert(const sim::Leave& leave) {
        return {{"type", "leave"}, {"seat", leave.seat}, {"keep", leave.keep}};
    }
    static Json convert(const sim::Depart& /*depart*/) { return {{"type", "depart"}}; }
    Json convert(const sim::Reload& reload) const {
        return joined({{"type", "reload"}}, convert(reload.content->origin));
    }

    static Json convert(const sim::Spawn& spawn) {
        return {{"type", "spawn"},
                {"archetype", spawn.enemy},
                {"at", convert(spawn.at)},
                {"facing", spawn.facing.degrees()}};
    }

    Json convert(const sim::Damage& damage) const {
        return {{"type", "damage"},
                {"actor_id", damage.enemy},
                {"by", damage.by},
                {"amount", damage.amount},
                {"element", name_of(damage.element)},
                {"level", damage.level},
                {"status", convert(damage.inflicts)}};
    }

    static Json convert(const sim::SeatInput& given) {
        const world::Input& input = given.input;
        return {{"seat", given.seat},
                {"view_tick", input.view_tick.count},
                {"move", Json::array({input.move_x, input.move_y})},
                {"aim", input.aim.degrees()},
                {"strike", input.strike},
                {"dodge", input.dodge},
                {"cast", input.cast},
                {"technique", input.technique},
                {"toggle_ready", input.toggle_ready}};
    }

    Json convert(const record::Step& step) const {
        return {{"type", "step"},
                {"tick", step.tick.count},
                {"hash", hex(step.hash)},
                {"commands", convert(step.input.commands)},
                {"inputs", convert(step.input.inputs)}};
    }

    const world::Catalogue* catalogue_;
};

template <typename Decoded>
Json json_or_error(const Result<Decoded>& decoded, const world::Catalogue* catalogue) {
    return decoded ? JsonConverter(catalogue).convert(*decoded)
                   : Json{{"type", "unreadable"}, {"error", decoded.error().message}};
}

Json body_of(const capture::Record& record, capture::StateTracker& tracker) {
    if (record.kind == capture::RecordKind::reconnect) {
        tracker = {};
        return {{"type", "reconnect"}};
    }
    if (record.kind == capture::RecordKind::simulation) {
        return json_or_error(record::decode_simulation(record.bytes, record::files_only), nullptr);
    }
    const Result<replica::ServerMessage> message = tracker.receive(record);
    return json_or_error(message, tracker.catalogue());
}

} // namespace

std::string info_json(const std::string& file, const capture::Reader& reader) {
    const capture::Header& header = reader.header();
    const capture::Summary& summary = reader.summary();
    const std::tm began = fmt::gmtime(start_time_of(header));
    return one_line({{"type", "info"},
                     {"file", file},
                     {"format", reader.version()},
                     {"kind", name_of(header.kind)},
                     {"began", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", began)},
                     {"session", hex(header.session)},
                     {"release", header.release},
                     {"protocol", header.protocol},
                     {"revision", header.revision == 0 ? Json() : Json(header.revision)},
                     {"land", header.land_id},
                     {"land_name", header.land_name},
                     {"complete", reader.complete()},
                     {"seconds", capture::seconds_in(summary.length)},
                     {"ticks", summary.ticks.count},
                     {"first_tick", summary.first_tick.count},
                     {"last_tick", summary.last_tick.count},
                     {"players", JsonConverter().convert(summary.players)},
                     {"marks", JsonConverter().convert(summary.marks)}});
}

std::string record_json(const capture::Record& record, capture::StateTracker& tracker) {
    return one_line(joined({{"seconds", capture::seconds_in(record.time)}}, body_of(record, tracker)));
}

std::string state_json(const replica::State& state, const std::vector<replica::NumberedEvent>& events,
                       const world::Catalogue& catalogue) {
    const JsonConverter converter(&catalogue);
    return one_line({{"tick", state.tick.count},
                     {"players", converter.convert(state.players)},
                     {"enemies", converter.convert(state.enemies)},
                     {"telegraphs", converter.convert(state.telegraphs)},
                     {"projectiles", converter.convert(state.projectiles)},
                     {"drops", converter.convert(state.drops)},
                     {"props", state.prop_hits_left},
                     {"rooms", converter.convert(state.rooms)},
                     {"bank", state.docking.bank},
                     {"events", converter.convert(events)}});
}

} // namespace skerry::lab
