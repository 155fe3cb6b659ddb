#include "server/lab/capture_json.hpp"

#include "server/record/steps.hpp"
#include "server/scenario/fact.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace skerry::lab {
namespace {

using core::to_u;
using Json = nlohmann::ordered_json;

/// A data file's comments may be in any encoding.
std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json joined(Json first, const Json& second) {
    first.update(second);
    return first;
}

std::string hex(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

/// Turns what a capture holds into JSON. An enemy is given its id if the catalogue is known.
class Teller {
public:
    explicit Teller(const world::Catalogue* catalogue = nullptr) : catalogue_(catalogue) {}

    template <typename Item>
    Json tell(const std::vector<Item>& items) const {
        Json list = Json::array();
        for (const Item& item : items) {
            list.push_back(tell(item));
        }
        return list;
    }

    template <typename... Kinds>
    Json tell(const std::variant<Kinds...>& any) const {
        return std::visit([this](const auto& kind) { return this->tell(kind); }, any);
    }

private:
    template <typename Item>
    Json tell(const std::optional<Item>& item) const {
        return item ? tell(*item) : Json();
    }

    template <typename Item>
    Json tell(const replica::Span<Item>& span) const {
        return tell(span.items);
    }

    static Json tell(Vec2 at) { return Json::array({to_u(at.x), to_u(at.y)}); }
    static Json tell(Seat seat) { return index_of(seat); }
    static Json tell(Ticks tick) { return tick.count; }
    static Json tell(replica::RoomState room) { return name_of(room); }
    static Json tell(world::Status status) { return name_of(status); }
    static Json tell(const world::ArchetypeEntry& archetype) { return archetype.id; }

    static Json tell(const capture::Participant& player) {
        return {{"seat", player.seat}, {"name", player.name}};
    }

    static Json tell(const capture::Mark& mark) {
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

    static Json tell(const replica::Unknown& /*unknown*/) { return {{"type", "other"}}; }

    static Json tell(const replica::Welcome& welcome) {
        return {{"type", "welcome"}, {"seat", welcome.seat}, {"resumed", welcome.resumed}};
    }

    Json tell(const replica::CataloguePiece& piece) const {
        Json json{{"type", "catalogue"},
                  {"offset", piece.offset},
                  {"bytes", piece.bytes.size()},
                  {"total", piece.total}};
        if (catalogue_ != nullptr && piece.offset + piece.bytes.size() == piece.total) {
            json.update({{"epoch", catalogue_->epoch},
                         {"land", catalogue_->land_id},
                         {"difficulty", name_of(catalogue_->difficulty)},
                         {"archetypes", tell(catalogue_->archetypes)}});
        }
        return json;
    }

    static Json tell(const replica::Member& member) {
        return {{"seat", member.seat}, {"name", member.name}, {"connected", member.connected}};
    }

    Json tell(const replica::Roster& roster) const {
        return {{"type", "roster"}, {"members", tell(roster.members)}};
    }

    Json tell(const replica::Chat& chat) const {
        return {{"type", "chat"}, {"seat", tell(chat.seat)}, {"name", chat.name}, {"text", chat.text}};
    }

    static Json tell(const replica::BehaviorVerdict& verdict) {
        return {{"name", verdict.name},
                {"holds", verdict.holds},
                {"why", verdict.why},
                {"source", verdict.source}};
    }

    Json tell(const replica::Inspection& inspection) const {
        return {{"type", "inspection"},
                {"tick", inspection.tick.count},
                {"actor_id", inspection.enemy},
                {"behaviors", tell(inspection.behaviors)}};
    }

    // A page's parts.

    static Json tell(const replica::Player& player) {
        return {{"seat", player.seat},
                {"actor_id", player.actor_id},
                {"at", tell(player.motion.at)},
                {"facing", player.motion.facing.degrees()},
                {"stance", name_of(player.stance)},
                {"hp", player.hp},
                {"haul", player.haul},
                {"ready", player.ready},
                {"statuses", scenario::names_of(player.statuses)}};
    }

    Json tell(const replica::Enemy& enemy) const {
        const std::size_t archetype = index_of(enemy.net.archetype);
        const bool known = catalogue_ != nullptr && archetype < catalogue_->archetypes.size();
        return {{"actor_id", enemy.net.actor_id},
                {"id", known ? tell(catalogue_->archetypes[archetype]) : Json()},
                {"at", tell(enemy.transform.position())},
                {"height", to_u(enemy.transform.altitude())},
                {"facing", enemy.transform.direction().degrees()},
                {"phase", name_of(enemy.net.phase)},
                {"anim_frame", enemy.net.anim_frame},
                {"health", enemy.net.health / 255.0},
                {"statuses", scenario::names_of(enemy.net.statuses)}};
    }

    static Json tell(const replica::Telegraph& telegraph) {
        return {{"id", telegraph.id},
                {"attacker", telegraph.attacker},
                {"target", telegraph.target},
                {"at", tell(telegraph.shape.origin)},
                {"starts", telegraph.starts.count},
                {"hits", telegraph.hits.count},
                {"ends", telegraph.ends.count},
                {"interruptible", telegraph.interruptible}};
    }

    static Json tell(const replica::Projectile& projectile) {
        return {{"id", projectile.id}, {"at", tell(projectile.at)}, {"height", to_u(projectile.height)}};
    }

    static Json tell(const replica::Drop& drop) {
        return {
            {"id", drop.id}, {"kind", name_of(drop.kind)}, {"at", tell(drop.at)}, {"amount", drop.amount}};
    }

    Json tell(const replica::Docking& docking) const {
        return {{"cycle", docking.cycle}, {"departs_at", tell(docking.departs_at)}, {"bank", docking.bank}};
    }

    static Json tell(const replica::NumberedEvent& numbered) {
        const world::Event& event = numbered.event;
        return {{"type", name_of(event.type)}, {"tick", numbered.tick.count}, {"number", numbered.number},
                {"source", event.source},      {"target", event.target},      {"at", tell(event.at)},
                {"amount", event.amount},      {"detail", event.detail}};
    }

    Json tell(const replica::Page& page) const {
        std::vector<replica::Enemy> enemies;
        for (const auto& block : page.blocks) {
            enemies.insert(enemies.end(), block.items.begin(), block.items.end());
        }
        return {{"type", "page"},
                {"tick", page.tick.count},
                {"epoch", page.epoch},
                {"docking", tell(page.docking)},
                {"players", tell(page.players)},
                {"enemies", tell(enemies)},
                {"telegraphs", tell(page.telegraphs)},
                {"projectiles", tell(page.projectiles)},
                {"drops", tell(page.drops)},
                {"props", page.props.values},
                {"rooms", tell(page.rooms.values)},
                {"events", tell(page.events)}};
    }

    // What it is simulated from.

    static Json tell(const content::Origin::Scenario& scenario) {
        return {{"name", scenario.name}, {"text", scenario.text}};
    }

    Json tell(const content::Origin& origin) const {
        return {{"files", origin.files}, {"scenario", tell(origin.scenario)}};
    }

    Json tell(const record::Opening& opening) const {
        const sim::Setup& setup = opening.start.setup;
        return joined({{"type", "start"},
                       {"tick", opening.start.tick.count},
                       {"hash", hex(opening.hash)},
                       {"seed", setup.seed},
                       {"cycle", setup.cycle},
                       {"difficulty", name_of(setup.difficulty)},
                       {"bank", setup.bank},
                       {"harvested", tell(setup.harvested)},
                       {"characters", opening.start.characters}},
                      tell(opening.content->origin));
    }

    Json tell(const sim::Join& join) const {
        return {{"type", "join"}, {"seat", join.seat}, {"at", tell(join.at)}};
    }
    static Json tell(const sim::Leave& leave) {
        return {{"type", "leave"}, {"seat", leave.seat}, {"keep", leave.keep}};
    }
    static Json tell(const sim::Depart& /*depart*/) { return {{"type", "depart"}}; }
    Json tell(const sim::Reload& reload) const {
        return joined({{"type", "reload"}}, tell(reload.content->origin));
    }

    static Json tell(const sim::Spawn& spawn) {
        return {{"type", "spawn"},
                {"archetype", spawn.enemy},
                {"at", tell(spawn.at)},
                {"facing", spawn.facing.degrees()}};
    }

    Json tell(const sim::Damage& damage) const {
        return {{"type", "damage"},
                {"actor_id", damage.enemy},
                {"by", damage.by},
                {"amount", damage.amount},
                {"element", name_of(damage.element)},
                {"level", damage.level},
                {"status", tell(damage.inflicts)}};
    }

    static Json tell(const sim::SeatInput& given) {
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

    Json tell(const record::Step& step) const {
        return {{"type", "step"},
                {"tick", step.tick.count},
                {"hash", hex(step.hash)},
                {"commands", tell(step.input.commands)},
                {"inputs", tell(step.input.inputs)}};
    }

    const world::Catalogue* catalogue_;
};

template <typename Decoded>
Json told_or_refused(const Result<Decoded>& decoded, const world::Catalogue* catalogue) {
    return decoded ? Teller(catalogue).tell(*decoded)
                   : Json{{"type", "unreadable"}, {"error", decoded.error().message}};
}

Json body_of(const capture::Record& record, capture::Follower& follower) {
    if (record.kind == capture::RecordKind::reconnect) {
        follower = {};
        return {{"type", "reconnect"}};
    }
    if (record.kind == capture::RecordKind::simulation) {
        return told_or_refused(record::decode_simulation(record.bytes, record::files_only), nullptr);
    }
    const Result<replica::ServerMessage> message = follower.receive(record.bytes);
    return told_or_refused(message, follower.catalogue());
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
                     {"players", Teller().tell(summary.players)},
                     {"marks", Teller().tell(summary.marks)}});
}

std::string record_json(const capture::Record& record, capture::Follower& follower) {
    return one_line(joined({{"seconds", capture::seconds_in(record.time)}}, body_of(record, follower)));
}

} // namespace skerry::lab
