#include "server/balance/campaign.hpp"

#include "server/balance/party.hpp"
#include "server/sim/campaign.hpp"
#include "server/sim/world.hpp"

#include <utility>

namespace skerry::balance {
namespace {

DockingRecord record_of_docked(const sim::World& world) {
    const sim::Stage stage = sim::stage_of(*world.content, sim::progress_of(world));
    return {world.docking.land->id, stage.chapter, stage.prosperity};
}

void note_in(DockingRecord& record, const world::Event& event, const content::Content& content) {
    switch (event.type) {
    case world::EventType::banked:
    case world::EventType::rewarded: record.banked += event.amount; break;
    case world::EventType::died: ++record.kills; break;
    case world::EventType::downed: ++record.downs; break;
    case world::EventType::wipe: ++record.wipes; break;
    case world::EventType::bought: record.bought.push_back(content.purchases[event.detail].id); break;
    default: break;
    }
}

} // namespace

Result<CampaignResult> play_campaign(const std::shared_ptr<const content::Content>& content,
                                     const Conditions& conditions, const DockingListener& listener) {
    if (content->campaign.chapters.empty()) {
        return Error{"the data has no campaign, because campaign.json lists no chapters"};
    }
    const Result<Techniques> techniques = techniques_called(conditions.technique, *content);
    if (!techniques) {
        return techniques.error();
    }
    Random random{core::scramble(conditions.seed)};
    const sim::WorldPtr world = sim::make_world(
        content, {.seed = random.next(), .difficulty = conditions.difficulty.value_or(world::Difficulty{})});
    Party party;
    for (std::uint32_t seat = 0; seat < conditions.party; ++seat) {
        const auto technique = (*techniques)[random.below(std::ssize(*techniques))];
        brain::Skill skill = skill_of(conditions, technique, random.next());
        // To wait out a land on which nothing more can be done would only pad the campaign's length.
        skill.gives_up = true;
        skill.decides = true;
        party.join(skill);
    }

    CampaignResult result{.first_enemy_hp = world->scaling.hp};
    DockingRecord record = record_of_docked(*world);
    while (!result.finished && result.length < longest_campaign) {
        const std::uint32_t cycle = world->docking.cycle;
        const std::span<const world::Event> events = sim::step(*world, party.input());
        for (const world::Event& event : events) {
            note_in(record, event, *content);
        }
        party.react(*world, events);
        // An arena never leaves, so the limit must end its docking too.
        if (world->docking.cycle != cycle || world->now >= longest_campaign) {
            result.finished = sim::progress_of(*world).campaign > 0;
            record.ended_chapter = result.finished || sim::progress_of(*world).chapter != record.chapter;
            record.length = world->now - std::exchange(result.length, world->now);
            if (listener) {
                listener(record);
            }
            result.dockings.push_back(std::exchange(record, record_of_docked(*world)));
        }
    }
    result.next_enemy_hp = world->scaling.hp;
    return result;
}

} // namespace skerry::balance
