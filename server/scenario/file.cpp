#include "server/scenario/file.hpp"

#include "server/document/files.hpp"
#include "server/document/findings.hpp"
#include "server/enemy/defs/read/overlay.hpp"
#include "server/scenario/crowds.hpp"
#include "server/scenario/expectation.hpp"
#include "server/scenario/overrides.hpp"
#include "server/scenario/room.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace skerry::scenario {
namespace {

using document::Findings;
using document::Flag;
using document::Keys;
using document::list_of;
using document::Object;
using document::Value;
using document::whole;
using document::written;

constexpr std::size_t most_steps = 100'000;
constexpr std::size_t most_crowds = 256;

struct StepDraft {
    Step step;
    const Value* technique = nullptr;
};

void list_step_keys(Keys& keys, StepDraft& draft) {
    Step& step = draft.step;
    keys.required("t", step.at, moment(), "When it starts.");
    keys.optional("move_to", step.move_to, document::Point{}, "Walks straight there.");
    keys.optional("face", step.face, document::direction(),
                  "Faces that way, until it next faces, dodges, strikes or casts.");
    keys.optional("dodge", step.dodge, document::direction(), "Dodges that way.");
    keys.optional("strike", step.strike, document::direction(), "Strikes that way.");
    keys.optional("cast", step.cast, document::direction(), "Casts that way.");
    keys.optional("technique", draft.technique, document::reference,
                  "What it casts. Absent: the players' first.");
    keys.optional("hold", step.hold, moment(), "Keeps striking or casting for this long.");
    keys.optional("ready", step.ready, Flag{}, "Presses ready.");
}

struct PlayerDraft {
    Player player;
    const Value* at = nullptr;
    std::vector<StepDraft> script;
    std::vector<const Value*> loadout;
};

void list_scripted_player_keys(Keys& keys, PlayerDraft& draft) {
    keys.optional("at", draft.at, written(document::Point{}), "Where it starts. Absent: at home.");
    keys.optional("invulnerable", draft.player.invulnerable, Flag{},
                  "It is targeted and hit, but loses no health and takes no status, knockdown or push.");
    keys.optional("bodiless", draft.player.bodiless, Flag{},
                  "It neither blocks enemies nor is blocked by them.");
    keys.optional("loadout", draft.loadout, list_of(document::reference, content::max_purchases),
                  "The purchases that it has equipped, which the party then owns.");
    keys.optional("script", draft.script,
                  list_of(Object<StepDraft>{"Script step", list_step_keys}, most_steps), "What it does.");
}

struct BlowDraft {
    Blow blow;
    const Value* enemy = nullptr;
    const Value* by = nullptr;
};

void list_damage_keys(Keys& keys, BlowDraft& draft) {
    sim::Damage& damage = draft.blow.damage;
    keys.required("enemy", draft.enemy, written(whole(0, INT32_MAX)),
                  "Its place in `enemies`; with no such list, its index.");
    keys.required("amount", damage.amount, whole(0, enemy::defs::max_hp), "Before defence and weakness.");
    keys.optional("element", damage.element, document::Word<world::Element>{},
                  "For weakness and the chance of a status.");
    keys.optional("level", damage.level, whole(0, 100), "Raises that chance.");
    keys.optional("status", damage.inflicts, enemy::defs::inflictable_status,
                  "A status that it is sure to give.");
    keys.optional("by", draft.by, written(whole(0, core::max_seats - 1)),
                  "The player's place in `players`. Absent: 0.");
}

struct EventDraft {
    Ticks at;
    BlowDraft damage;
};

void list_event_keys(Keys& keys, EventDraft& event) {
    keys.required("t", event.at, moment(), "When it happens.");
    keys.required("damage", event.damage, Object<BlowDraft>{"", list_damage_keys},
                  "A hit by a player, which goes through combat like any other.");
}

struct Seed {
    static document::Form form() { return {document::FormKind::whole, 0, static_cast<double>(UINT64_MAX)}; }
    /// From its digits where it can be, because a double holds only 53 bits.
    static std::uint64_t read(const Value& value) {
        std::uint64_t seed = 0;
        const char* end = value.text.data() + value.text.size();
        return std::from_chars(value.text.data(), end, seed).ptr == end
                   ? seed
                   : static_cast<std::uint64_t>(std::min(value.number, 1e19));
    }
};

struct ScenarioDraft {
    sim::Setup setup;
    Ticks length = Ticks::from_seconds(20);
    std::int32_t cycle = 0;
    const Value* arena = nullptr;
    const Value* land = nullptr;
    std::vector<const Value*> owned;
    std::vector<PlayerDraft> players;
    std::vector<ListedEnemy> enemies;
    std::vector<CrowdDraft> crowds;
    std::vector<EventDraft> events;
    std::vector<const Value*> expectations;
};

void list_scenario_keys(Keys& keys, ScenarioDraft& draft) {
    keys.optional("seed", draft.setup.seed, Seed{}, "The world seed. Absent: 0.");
    keys.optional("seconds", draft.length, moment(), "How long it runs.");
    keys.optional("difficulty", draft.setup.difficulty, document::Word<world::Difficulty>{},
                  "As the server's option.");
    keys.optional("arena", draft.arena, written(document::Described{arena_form}), "Where it is fought.");
    keys.optional("land", draft.land, document::reference,
                  "In place of an arena: this land, joined to home, with its guards.");
    keys.optional("cycle", draft.cycle, whole(0, INT32_MAX), "The docking of that land.");
    keys.optional("owned", draft.owned, list_of(document::reference, content::max_purchases),
                  "The purchases that the party owns.");
    keys.optional(
        "players", draft.players,
        indexed_list_of(Object<PlayerDraft>{"Scripted player", list_scripted_player_keys}, core::max_seats),
        "Who plays.");
    keys.optional("enemies", draft.enemies,
                  indexed_list_of(Object<ListedEnemy>{"Scenario enemy", list_listed_enemy_keys},
                                  core::max_living_enemies),
                  "Spawned in order, after any guards.");
    keys.optional("crowds", draft.crowds, list_of(Object<CrowdDraft>{"Crowd", list_crowd_keys}, most_crowds),
                  "Many enemies at once, which are counted and spawned after `enemies`.");
    keys.optional("events", draft.events,
                  list_of(Object<EventDraft>{"Scenario event", list_event_keys}, most_steps),
                  "What is made to happen.");
    keys.optional("expect", draft.expectations, list_of(written(document::Described{expectation_form}), 1024),
                  "What must be seen.");
}

constexpr Object<ScenarioDraft> scenario_notation{"Scenario", list_scenario_keys};

/// Those of `enemies`, and then the kinds of each crowd.
std::vector<ListedEnemy> all_written_enemies(const ScenarioDraft& draft) {
    std::vector<ListedEnemy> all = draft.enemies;
    for (const CrowdDraft& crowd : draft.crowds) {
        all.insert(all.end(), crowd.kinds.begin(), crowd.kinds.end());
    }
    return all;
}

std::size_t count_own_enemies(const ScenarioDraft& draft) {
    std::size_t count = draft.enemies.size();
    for (const CrowdDraft& crowd : draft.crowds) {
        count += crowd.count;
    }
    return count;
}

/// Adds the arena to the content, or finds the land. Null if there is neither.
content::Land* stage_of(const ScenarioDraft& draft, const Value& checked, content::Content& content,
                        Findings& findings) {
    if (checked.has("arena") == checked.has("land")) {
        findings.error(checked.at("land"),
                       R"(a scenario needs an "arena" or a "land", and only one of them)");
        return nullptr;
    }
    if (draft.arena != nullptr) {
        content::Land arena = read_arena(*draft.arena, content, findings);
        std::erase_if(content.lands, [&](const content::Land& land) { return land.id == arena.id; });
        return &content.lands.emplace_back(std::move(arena));
    }
    const auto index = resolve(draft.land, "land", content.lands, &content::Land::id, findings);
    return index && content.lands[*index].map.width() > 0 ? &content.lands[*index] : nullptr;
}

Player finish_player(const PlayerDraft& draft, const content::Land& land, const content::Content& content,
                     Findings& findings) {
    Player player = draft.player;
    if (draft.at != nullptr) {
        player.at = document::Point::read(*draft.at);
        if (world::blocks_player.has(land.map.under(*player.at))) {
            findings.error(*draft.at,
                           "this is in a wall, in water or off the map, where no player can stand");
        }
    }
    std::vector<std::string_view> castable =
        document::names_in(content.techniques, &enemy::defs::Technique::id);
    castable.resize(content.player_techniques);
    for (const auto& [step, technique] : draft.script) {
        player.script.push_back(step);
        if (technique != nullptr) {
            const auto found = std::ranges::find(castable, technique->text);
            player.script.back().technique = static_cast<world::TechniqueId>(found - castable.begin());
            if (found == castable.end()) {
                findings.no_such(*technique, "players' technique", castable);
            }
        }
    }
    document::sort_stably(player.script, &Step::at);
    return player;
}

/// Adds the purchases that are named to those owned, and gives their ids.
std::vector<std::string> own_purchases(const std::vector<const Value*>& names, Scenario& scenario,
                                       Findings& findings) {
    std::vector<std::string>& owned = scenario.setup.progress.owned;
    std::vector<std::string> ids;
    for (const Value* name : names) {
        resolve(name, "purchase", scenario.content->purchases, &content::Purchase::id, findings);
        ids.push_back(name->text);
        if (std::ranges::count(owned, name->text) == 0) {
            owned.push_back(name->text);
        }
    }
    return ids;
}

std::vector<Blow> blows_of(const ScenarioDraft& draft, Findings& findings) {
    std::vector<Blow> blows;
    const std::size_t own = count_own_enemies(draft);
    for (const auto& [at, damage] : draft.events) {
        const auto enemy = static_cast<std::uint32_t>(damage.enemy->number);
        const auto by = static_cast<std::size_t>(damage.by != nullptr ? damage.by->number : 0);
        if (enemy >= own && (draft.land == nullptr || own > 0)) {
            findings.error(*damage.enemy, fmt::format(R"("enemies" lists {}{}, counted from 0)", own,
                                                      draft.crowds.empty() ? "" : " with the crowds"));
        }
        if (by >= draft.players.size()) {
            findings.error(
                damage.by != nullptr ? *damage.by : *damage.enemy,
                fmt::format("damage is a hit by a player, and \"players\" lists {}, counted from 0",
                            draft.players.size()));
        }
        if (at > draft.length) {
            findings.warn(*damage.enemy, fmt::format("this never happens: the scenario ends at {:g} s",
                                                     draft.length.seconds()));
        }
        blows.push_back({at, enemy, damage.blow.damage});
        blows.back().damage.by = static_cast<Seat>(by);
    }
    document::sort_stably(blows, &Blow::at);
    return blows;
}

/// `content` is a copy of the data's, to which the scenario adds its arena, variants and placements.
std::optional<Scenario> read_into(const std::shared_ptr<content::Content>& content, const std::string& name,
                                  std::string_view text, const content::Library& data, Findings& findings) {
    static const document::Form form = scenario_file().form;
    std::optional<Value> root = parse(name, text, findings);
    if (!root) {
        return std::nullopt;
    }
    check(*root, form, findings);
    const ScenarioDraft draft = scenario_notation.read(*root);
    content->origin.scenario = {std::filesystem::path(name).filename().string(), std::string(text)};
    Scenario scenario{content, draft.setup, draft.length, count_own_enemies(draft)};
    scenario.setup.cycle = draft.cycle;
    own_purchases(draft.owned, scenario, findings);

    // The arena comes first, so that its waves draw on the files' enemies and not on this scenario's
    // variants.
    content::Land* land = stage_of(draft, *root, *content, findings);
    const auto archetypes = archetypes_of(all_written_enemies(draft), data, *content, findings);
    const bool has_both = !draft.enemies.empty() && !draft.crowds.empty();
    const Value& listing = has_both ? *root : root->at(draft.crowds.empty() ? "enemies" : "crowds");
    if (findings.errors() == 0) {
        check_variant_count(*content, listing.source(), findings);
    }
    if (land != nullptr) {
        scenario.setup.land = land->id;
        std::vector<content::PlacementDraft> placements(draft.enemies.size());
        std::ranges::transform(draft.enemies, placements.begin(), &ListedEnemy::placement);
        content::Layout(*land, {}, *content, findings).add(placements, archetypes);
        place_crowds(draft.crowds, std::span(archetypes).subspan(draft.enemies.size()), draft.setup.seed,
                     *land, *content, findings);
        if (findings.errors() == 0) {
            check_room(scenario, *land, listing, findings);
        }
        for (const PlayerDraft& player : draft.players) {
            scenario.players.push_back(finish_player(player, *land, *content, findings));
            scenario.players.back().loadout = own_purchases(player.loadout, scenario, findings);
        }
    }
    scenario.blows = blows_of(draft, findings);
    for (const Value* expectation : draft.expectations) {
        scenario.expectations.push_back(
            std::make_shared<Expectation>(read_expectation(*expectation, *content, findings)));
    }
    return findings.errors() == 0 ? std::optional(std::move(scenario)) : std::nullopt;
}

/// Takes out again what `read_into` added.
void restore(content::Content& content, const content::Content& original) {
    content.enemies.resize(original.enemies.size());
    std::erase_if(content.lands, [](const content::Land& land) { return !land.departs; });
    if (content.lands.size() != original.lands.size()) {
        content.lands = original.lands; // The arena took the place of a land that has its id.
    }
    for (std::size_t i = 0; i < content.lands.size(); ++i) {
        content.lands[i].placements.resize(original.lands[i].placements.size());
    }
}

} // namespace

document::FileKind scenario_file() {
    return {"scenario", "scenarios/NAME.json", file_form(scenario_notation.form())};
}

std::optional<Scenario> read_scenario(const std::string& name, std::string_view text,
                                      const content::Library& data, Findings& findings) {
    return read_into(std::make_shared<content::Content>(data.content), name, text, data, findings);
}

void check_scenarios(const document::DataFiles& files, const content::Library& data, Findings& findings) {
    for (const document::Problem& problem : files.problems) {
        findings.add(problem);
    }
    // They share one copy of the content, or the work would grow with the scenarios times the enemies.
    const auto content = std::make_shared<content::Content>(data.content);
    for (const auto& [name, text] : files.bytes) {
        if (!findings.gave_up()) {
            read_into(content, name, text, data, findings);
            restore(*content, data.content);
        }
    }
}

Loaded load_text(std::string_view text, const document::DataFiles& data, const std::string& name) {
    Findings findings;
    const content::Library library = content::read_library(data, findings);
    std::optional<Scenario> scenario = read_scenario(name, text, library, findings);
    return {std::move(scenario), findings.problems()};
}

Loaded load_file(const std::filesystem::path& file, const document::DataFiles& data) {
    const Result<std::string> text = content::read_named_file(file);
    if (!text) {
        return {std::nullopt, {{document::Severity::error, {file.string(), 0}, "", text.error().message}}};
    }
    return load_text(*text, data, file.string());
}

} // namespace skerry::scenario
