#pragma once

#include "server/balance/stage.hpp"

// Stages as a party meets them in the campaign, with the prosperity and the gear of a chapter.

namespace skerry::balance {

/// A stage under the rules of a chapter, which is counted from 0. The party has bought the cheapest things
/// first: enough to draw the chapter's boss if the stage is a boss's, and otherwise half of the way there.
Result<Stage> in_chapter(Stage stage, std::int32_t chapter);

/// A boss on its own land, with no other enemy there. If it ends a chapter, the stage is in that chapter.
Result<Stage> boss_stage(const content::Content& content, std::string_view boss);

/// A run past the land's guards to a node of the deep band, and home again.
Result<Stage> dash_stage(std::shared_ptr<const content::Content> content, std::string_view land);

/// The lands with no boss that are on offer half way through a chapter, which must exist.
std::vector<std::string> lands_of_chapter(const std::shared_ptr<const content::Content>& content,
                                          std::int32_t chapter);

} // namespace skerry::balance
