#include "server/content/read/library.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

constexpr std::size_t most_chapters = 32;

void list_chapter_keys(Keys& keys, Chapter& chapter) {
    keys.optional("name", chapter.name, Text{}, "What players see before the goal.");
    keys.required("boss", chapter.boss, Text{}, "The enemy whose defeat ends it.");
    keys.optional("prosperity", chapter.prosperity, whole(0, 10'000),
                  "The boss's land is offered once the world has this much prosperity, and enough raids.");
    keys.optional("raids", chapter.raids, whole(0, 100),
                  "In how many of the chapter's dockings something must be banked first.");
    keys.optional("hp", chapter.strength.hp, factor(0.1, max_stat_factor),
                  "Multiplies every enemy's health.");
    keys.optional("attack", chapter.strength.attack, factor(0.1, max_stat_factor),
                  "Multiplies every enemy's attack.");
    keys.optional("yield", chapter.strength.yield, factor(0.1, max_large_factor),
                  "Multiplies every haul: of nodes, drops and bosses.");
}

void list_campaign_keys(Keys& keys, CampaignRules& rules) {
    keys.optional("chapters", rules.chapters,
                  indexed_list_of(Object<Chapter>{"Chapter", list_chapter_keys}, most_chapters),
                  "In order. Absent: the campaign has no end, and every land and purchase is open.");
    keys.group("prosperity", "What each point of prosperity adds to a land.", [&](Keys& each) {
        ProsperityRules& adds = rules.prosperity;
        each.optional("guards", adds.guards, fraction(),
                      "A share of its guards, while it has posts for them.");
        each.optional("elites", adds.elites, fraction(),
                      "To the chance that the first enemy of a guard or a wave is an elite.");
        each.optional("affixes", adds.affixes, fraction(), "To the chance that such an elite has an affix.");
        each.optional("yield", adds.yield, fraction(), "A share of its hauls.");
    });
    keys.group("again", "What each finished campaign adds to the next.", [&](Keys& each) {
        each.optional("hp", rules.again.hp, factor(0, max_stat_factor), "A share of every enemy's health.");
        each.optional("attack", rules.again.attack, factor(0, max_stat_factor),
                      "A share of every enemy's attack.");
        each.optional("yield", rules.again.yield, factor(0, max_stat_factor), "A share of every haul.");
    });
    keys.optional("offers", rules.offers, whole(2, 8), "The most lands that the party chooses among.");
    keys.group("clock", "When a land leaves.", [&](Keys& clock) {
        clock.optional("countdown", rules.clock.countdown, seconds(0, 60),
                       "From when everyone is ready until it leaves.");
        clock.optional("overtime", rules.clock.overtime, seconds(),
                       "The most that boss fights can add to its stay.");
        clock.optional("lull", rules.clock.lull, duration(60),
                       "How long after its latest blow or telegraph a boss fight is over.");
    });
    keys.group("shop", "How purchases are decided.", [&](Keys& shop) {
        shop.optional("wait", rules.shop.wait, seconds(1, 300), "How long friends have to object.");
        shop.optional("wait_afield", rules.shop.wait_afield, seconds(1, 300),
                      "How long they have if any of them is out on the land.");
        shop.optional("pause", rules.shop.pause, seconds(0, 300),
                      "How long a player must wait after a proposal that was refused or taken back.");
    });
    keys.optional("ping_interval", rules.ping_interval, seconds(0, 60),
                  "The least time between one player's pings.");
}

bool can_be_met(world::Archetype boss, std::int32_t chapter, const Content& content) {
    return std::ranges::any_of(content.lands, [&](const Land& land) {
        return (!land.chapters || land.chapters->holds(chapter)) &&
               std::ranges::count(land.placements, boss, &Placement::enemy) > 0;
    });
}

void check_boss(const Value& name, std::int32_t chapter, const Content& content, Findings& findings) {
    const std::optional<world::Archetype> boss = resolve_enemy(&name, content, findings);
    // A file that is at fault leaves a blank enemy or land, which would be blamed here too.
    if (!boss || findings.errors() > 0) {
        return;
    }
    constexpr std::string_view outcome = "so the chapter will end without a fight";
    if (content.enemy(*boss).tier != world::Tier::boss) {
        findings.warn(name,
                      fmt::format(R"({} is not of the tier "boss", {})", in_quotes(name.text), outcome));
    } else if (!can_be_met(*boss, chapter, content)) {
        findings.warn(name, fmt::format(R"(no land of chapter {} has {} among its "placements", {})",
                                        chapter + 1, in_quotes(name.text), outcome));
    }
}

} // namespace

constexpr TuningFile<CampaignRules> campaign_file{"campaign.json", {"Campaign", list_campaign_keys}};

void add_campaign(const DataFiles& files, Content& content, Findings& findings) {
    const std::optional<Value> checked = campaign_file.read(files, content.campaign, findings);
    const Value* chapters = checked ? checked->find("chapters") : nullptr;
    for (std::size_t i = 0; chapters != nullptr && i < chapters->items.size(); ++i) {
        if (const Value* boss = chapters->items[i].find("boss")) {
            check_boss(*boss, static_cast<std::int32_t>(i), content, findings);
        }
    }
}

} // namespace skerry::content
