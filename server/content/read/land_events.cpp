#include "server/content/read/land_parts.hpp"

#include "server/enemy/combat/attacks/traits.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

constexpr double most_sent_of_a_kind = 4096;
constexpr std::size_t most_kinds_sent = 4;
constexpr std::size_t most_event_places = 64;
constexpr Length usual_enter_radius = 3 * one_u;
/// Enemies appear no nearer to a player than a wave does, so by default they come from a ring round their
/// place.
constexpr Range<Length> usual_arrival{4 * one_u, 8 * one_u};

constexpr Between<world::Band, Word<world::Band>> harvested_bands{};

Between<std::int32_t> sent_count() {
    return between(whole(0, most_sent_of_a_kind));
}

struct EventDraft {
    LandEvent event;
    const Value* at = nullptr;
    const Value* of = nullptr;
    const Value* during = nullptr;
    const Value* until = nullptr;
    std::optional<Range<world::Band>> bands;
    std::optional<std::int32_t> times;
    std::vector<const Value*> places;
    std::optional<Range<Length>> distance;
    const Value* attack = nullptr;
    std::int32_t damage = 10;
    std::vector<const Value*> enemies;
};

void list_cue_keys(Keys& keys, EventDraft& draft) {
    LandEvent& event = draft.event;
    keys.required("on", event.on, Word<LandCue>{},
                  "What sets it off: time ashore, a player coming near, a node being finished, or the end of "
                  "another event.");
    keys.optional("at", draft.at, written(Point{}),
                  "Its place. Absent: the node, the other event's, or a player's.");
    keys.optional(
        "radius", event.radius, distance(0.5),
        "Only players and nodes this near to `at` count. Absent: 3 for `enter`, and otherwise all do.");
    keys.optional("outside", event.outside, Flag{},
                  "Those beyond the radius count instead, which keeps it out of a boss's arena.");
    keys.optional("after", event.after, seconds(),
                  "For `time`: how long players are ashore before it first begins.");
    keys.optional("every", event.every, seconds(0.5),
                  "For `time`: the pause from its end until it begins again. Absent: it happens once.");
    keys.optional("bands", draft.bands, harvested_bands, "For `harvest`: the nodes that count. Absent: all.");
    keys.optional("of", draft.of, reference, "For `end`: the event that it follows.");
    keys.optional("while", draft.during, reference, "It begins only while this event is under way.");
    keys.optional("until", draft.until, reference, "It no longer begins once this event has ended.");
    keys.optional(
        "times", draft.times, whole(1, 10'000),
        "The most times that it begins in a docking. Absent: 1 for `enter`, and otherwise no limit.");
}

void list_event_keys(Keys& keys, EventDraft& draft) {
    LandEvent& event = draft.event;
    list_cue_keys(keys, draft);
    keys.optional(
        "objective", event.objective, Text{longest_land_sentence},
        "What players are told while it is under way. The seconds to hold or the enemies left are added.");
    keys.optional("objective_lasts", event.objective_lasts, seconds(1),
                  "How long after its cue players are still told that. Absent: until it ends.");
    keys.optional("delay", event.delay, seconds(), "From its cue until it acts.");
    keys.optional("hold", event.hold, Flag{}, "The delay runs only while a player is within `radius`.");
    keys.optional("aim", event.aim, Word<LandAim>{},
                  "`player` moves its place to one player who counts, as it acts. `players` sends its attack "
                  "at each of them, and takes their slot.");
    keys.optional("places", draft.places, list_of(written(Point{}), most_event_places),
                  "It acts at these, and not at its own place. Enemies are shared among them.");
    keys.optional(
        "distance", draft.distance, between(distance(0, 64)),
        "How far from the place each strike or enemy is. Absent: 0 for a strike, and 4 to 8 for an enemy.");
    keys.optional("attack", draft.attack, written(Described{attack_form}),
                  "An attack that hurts, made with no attacker at each place.");
    keys.optional("damage", draft.damage, whole(0, max_attack_stat), "Of that attack.");
    keys.optional("strikes", event.strikes, whole(1, 16),
                  "How many times the attack is made about each place.");
    keys.optional("facing", event.facing, direction(), "Of the attack. Absent: any way.");
    keys.optional("enemies", draft.enemies, table_of(sent_count(), most_kinds_sent),
                  "How many of each enemy it sends after the players, by id. 100 or more are a horde.");
    keys.optional("drops", event.drops, drop_table(), "What it leaves at its place when it ends.");
}

constexpr Object<EventDraft> event_notation{"Land event", list_event_keys};

class EventReader {
public:
    EventReader(world::TileAt corner, const Content& content, Land& land, Findings& findings)
        : corner_{corner.x * one_u, corner.y * one_u}, content_(&content), land_(&land),
          findings_(&findings) {}

    /// The land has the names of all its events already.
    LandEvent read(const Value& written) {
        const EventDraft draft = event_notation.read(written);
        LandEvent event = draft.event;
        event.name = written.key;
        settle_cue(draft, written, event);
        for (const Value* place : draft.places) {
            event.places.push_back(on_land(*place));
        }
        for (const Value* count : draft.enemies) {
            const Value id{.kind = ValueKind::text, .text = count->key, .place = count->place};
            if (const auto enemy = resolve_enemy(&id, *content_, *findings_)) {
                event.enemies.push_back({*enemy, sent_count().read(*count)});
            }
        }
        event.distance = draft.distance.value_or(event.enemies.empty() ? Range<Length>{0, 0} : usual_arrival);
        if (draft.attack != nullptr) {
            event.attacker = attacker_for(*draft.attack, draft.damage, event.name);
        }
        refuse_gaps(written, event);
        warn_of_idle_keys(written, event);
        return event;
    }

private:
    Vec2 on_land(const Value& point) const {
        const Vec2 at = Point::read(point) + corner_;
        if (!land_->map.holds(world::tile_of(at))) {
            findings_->error(point, "this is off the map");
        } else if (land_->map.under(at) == world::Tile::wall) {
            findings_->error(point,
                             "this is in a wall, where nothing can happen; move it onto floor or water");
        }
        return at;
    }

    void settle_cue(const EventDraft& draft, const Value& written, LandEvent& event) const {
        const auto other = [&](const Value* name) {
            const auto found = resolve(name, "event", land_->events, &LandEvent::name, *findings_);
            if (found && name->text == written.key) {
                findings_->error(*name, "an event cannot wait on itself; name another");
            }
            return found;
        };
        event.of = other(draft.of);
        event.during = other(draft.during);
        event.until = other(draft.until);
        event.at = draft.at != nullptr ? std::optional(on_land(*draft.at)) : std::nullopt;
        if (event.on == LandCue::enter && !event.radius) {
            event.radius = usual_enter_radius;
        }
        if (draft.bands) {
            event.bands = {std::min(draft.bands->min, draft.bands->max),
                           std::max(draft.bands->min, draft.bands->max)};
        }
        const bool once = event.on == LandCue::enter || (event.on == LandCue::time && !event.every);
        event.times = draft.times.value_or(once ? 1 : INT32_MAX);
    }

    std::shared_ptr<const Enemy> attacker_for(const Value& written, std::int32_t damage,
                                              const std::string& name) const {
        Enemy attacker{.id = name, .name = land_->name, .attack = damage};
        attacker.attacks.push_back(
            read_attack(written, *content_, ClipFinder(nullptr, *findings_), *findings_));
        attacker.attacks.front().name = name;
        if (!enemy::combat::traits_of(attacker.attacks.front().effect.kind).hurts()) {
            findings_->error(written,
                             R"(a land's attack must be of a kind that hurts; "enemies" makes enemies)");
        }
        // A docked land outlives an edit of the techniques, and would be left with a stale index.
        if (written.has("technique")) {
            findings_->error(written.at("technique"),
                             "a land's attack cannot name a technique; write its keys here");
        }
        return std::make_shared<const Enemy>(std::move(attacker));
    }

    void refuse_gaps(const Value& written, const LandEvent& event) const {
        const auto refuse_if = [&](bool lacking, const char* message) {
            if (lacking) {
                findings_->error(written, message);
            }
        };
        refuse_if(event.on == LandCue::end && !written.has("of"),
                  R"("on": "end" needs "of", the event that it follows)");
        refuse_if(event.radius && !written.has("at"), R"(it needs "at", the middle of its radius)");
        refuse_if(event.hold && !(event.radius && written.has("delay")),
                  R"("hold" needs "radius", where to stand, and "delay", for how long)");
        refuse_if(event.aim == LandAim::players && (written.has("enemies") || written.has("places")),
                  R"("aim": "players" is for an attack alone; put "enemies" or "places" in another event)");
    }

    void warn_of_idle_keys(const Value& written, const LandEvent& event) const {
        const auto needs = [&](std::string_view key, bool met, std::string_view what) {
            if (!met && written.find(key) != nullptr) {
                findings_->warn(written.at(key), fmt::format("has no effect without {}", what));
            }
        };
        needs("after", event.on == LandCue::time, R"("on": "time")");
        needs("every", event.on == LandCue::time, R"("on": "time")");
        needs("bands", event.on == LandCue::harvest, R"("on": "harvest")");
        needs("of", event.on == LandCue::end, R"("on": "end")");
        needs("objective_lasts", written.has("objective"), R"("objective")");
        needs("outside", event.radius.has_value(), R"("radius")");
        for (const std::string_view key : {"damage", "strikes", "facing"}) {
            needs(key, written.has("attack"), R"("attack")");
        }
    }

    Vec2 corner_;
    const Content* content_;
    Land* land_;
    Findings* findings_;
};

bool follows_itself(const std::vector<LandEvent>& events, std::size_t first) {
    std::size_t at = first;
    for (std::size_t steps = 0; steps < events.size() && events[at].on == LandCue::end && events[at].of;
         ++steps) {
        at = *events[at].of;
        if (at == first) {
            return steps > 0;
        }
    }
    return false;
}

} // namespace

Form land_event_form() {
    return event_notation.form();
}

void add_land_events(const std::vector<const Value*>& entries, world::TileAt corner, const Content& content,
                     Land& land, Findings& findings) {
    for (const Value* written : entries) {
        land.events.push_back({.name = written->key});
    }
    EventReader reader(corner, content, land, findings);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        land.events[i] = reader.read(*entries[i]);
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (follows_itself(land.events, i)) {
            findings.error(entries[i]->at("of"),
                           "these events follow each other in a circle, so none can begin");
        }
    }
}

} // namespace skerry::content
