#include "server/enemy/defs/read/readers.hpp"

#include "server/enemy/defs/read/sheets.hpp"
#include "server/enemy/defs/read/voice.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

using world::ClipId;
using world::PartShape;

constexpr double largest_part = 100;

/// A length of 0 is a pose: one frame, with no timing of its own.
Quantity<Ticks> clip_length() {
    Quantity<Ticks> length = seconds(0, longest_clip);
    length.convert = [](double number) {
        return number > 0 ? std::max(Ticks::from_seconds(number), one_tick) : Ticks{};
    };
    return length;
}

Form gait_form() {
    return tuple_form("[start, loop, end]", 3, Text{}.form());
}

struct PartDraft {
    const Value* written = nullptr;
    world::Part part;
    std::vector<const Value*> only_in;
    std::vector<const Value*> hidden_in;
};

void list_part_keys(Keys& keys, PartDraft& draft) {
    constexpr Point offset{-largest_part, largest_part};
    world::Part& part = draft.part;
    draft.written = keys.object();
    keys.optional("shape", part.shape, Word<PartShape>{}, "What is drawn.");
    keys.optional("at", part.at, offset, "An ellipse's centre, and every shape's pivot.");
    keys.optional("radii", part.radii, Point{0, largest_part}, "Of an ellipse.");
    keys.optional("points", part.points, list_of(offset, 64), "Of a polygon or a line.");
    keys.optional("width", part.width, distance(0.001, largest_part), "Of a line.");
    keys.optional("colour", part.colour, HexColour{}, "Its fill.");
    keys.optional("outlined", part.outlined, Flag{}, "Whether it has a dark edge.");
    keys.optional("mirrored", part.mirrored, Flag{}, "Drawn again on the other side of the body's axis.");
    keys.optional("motion", part.motion, Word<world::PartMotion>{}, "How it moves about its pivot.");
    keys.optional("amount", part.amount, factor(-20, 20), "Scales the motion; a negative one reverses it.");
    keys.optional("rate", part.rate, factor(0, 20), "Scales the motion's speed.");
    keys.optional("only_in", draft.only_in, list_of(reference, max_clips), "Drawn only during these clips.");
    keys.optional("hidden_in", draft.hidden_in, list_of(reference, max_clips),
                  "Never drawn during these clips.");
}

struct ModelDraft {
    world::Model model;
    std::vector<PartDraft> look;
    std::vector<const Value*> clips;
    std::vector<const Value*> aliases;
    std::vector<const Value*> gaits;
    SheetDraft sheet;
    VoiceUseDraft voice;
};

void list_model_keys(Keys& keys, ModelDraft& draft) {
    keys.optional("scale", draft.model.scale, factor(0.01, 20), "Multiplies every length of the look.");
    keys.optional("look", draft.look, list_of(Object<PartDraft>{"Part", list_part_keys}, 128),
                  "Its parts, bottom first, seen from above with the body facing +x.");
    keys.group("sheet", "A sprite sheet, which is drawn in place of the look. Its tags are clips of the rig.",
               [&](Keys& sheet) { list_sheet_keys(sheet, draft.sheet); });
    keys.group("rig", "Its animation.", [&](Keys& rig) {
        rig.optional("clips", draft.clips, table_of(clip_length(), max_clips),
                     "Each clip's name and length. A length of 0 is a pose.");
        rig.optional(
            "gaits", draft.gaits, table_of(Described{gait_form}, 64),
            "For a token, the three clips of a gait that are not named `_st`, `_lp` and `_ed`. The start "
            "or the end may be `none`.");
        rig.optional("aliases", draft.aliases, table_of(either(Text{}, list_of(Text{}, 16)), 64),
                     "For a token, other names to try before the common aliases.");
    });
    list_voice_use_keys(keys, draft.voice);
}

constexpr Object<ModelDraft> model_notation{"Model", list_model_keys};

std::vector<ClipId> clips_named(const std::vector<const Value*>& names, const Rig& rig, Findings& findings) {
    std::vector<ClipId> clips;
    for (const Value* name : names) {
        if (const auto index = resolve(name, "clip", rig.clips, &world::Clip::name, findings)) {
            clips.push_back(static_cast<ClipId>(*index));
        }
    }
    return clips;
}

Stride read_gait(const Value& names, const Rig& rig, Findings& findings) {
    const auto clip = [&](std::size_t place) {
        const Value& name = names.items[place];
        const auto index = resolve(place != 1 && name.text == "none" ? nullptr : &name, "clip", rig.clips,
                                   &world::Clip::name, findings);
        return index ? static_cast<ClipId>(*index) : ClipId::none;
    };
    return {clip(0), clip(1), clip(2)};
}

world::Part finish_part(const PartDraft& draft, const Rig& rig, Findings& findings) {
    world::Part part = draft.part;
    const std::size_t fewest_points = part.shape == PartShape::polygon ? 3 : 2;
    if (part.shape == PartShape::ellipse && !draft.written->has("radii")) {
        findings.error(*draft.written, R"(an ellipse needs "radii"; other shapes need "shape" and "points")");
    } else if (part.shape != PartShape::ellipse && part.points.size() < fewest_points) {
        findings.error(draft.written->at("points"),
                       fmt::format("a {} needs at least {} \"points\"", name_of(part.shape), fewest_points));
    }
    part.only_in = clips_named(draft.only_in, rig, findings);
    part.hidden_in = clips_named(draft.hidden_in, rig, findings);
    return part;
}

} // namespace

FileKind model_file() {
    return {"model", "models/ID.json", file_form(model_notation.form())};
}

RiggedModel read_model(const Value& checked, const std::vector<ExportedSheet>& exports,
                       const std::vector<NamedVoice>& voices, Findings& findings) {
    const ModelDraft draft = model_notation.read(checked);
    RiggedModel read{draft.model};
    read.rig.written = checked.has("rig");
    for (const Value* clip : draft.clips) {
        read.rig.clips.push_back({clip->key, clip_length().read(*clip)});
    }
    for (const Value* token : draft.aliases) {
        for (const Value* alias : one_or_more(*token)) {
            read.rig.aliases[token->key].push_back(alias->text);
        }
    }
    use_sheet(draft.sheet, exports, read, findings);
    for (const Value* gait : draft.gaits) {
        read.rig.gaits[gait->key] = read_gait(*gait, read.rig, findings);
    }
    read.model.clips = read.rig.clips;
    for (world::Clip& clip : read.model.clips) {
        clip.length = std::max(clip.length, one_tick); // To those who show it, a pose is a clip of one frame.
    }
    for (const PartDraft& part : draft.look) {
        read.model.look.push_back(finish_part(part, read.rig, findings));
    }
    read.model.sounds = finish_voice(draft.voice, voices, findings);
    return read;
}

ClipId ClipFinder::find(std::string_view token, ClipUse use) const {
    return rig_ == nullptr ? ClipId::none : find_clip(*rig_, token, use);
}

ClipId ClipFinder::find(const Value& token, ClipUse use) const {
    return token.text == "none" ? ClipId::none : warn_if_none(find(token.text, use), token);
}

ClipId ClipFinder::find_loop(std::string_view token) const {
    return rig_ == nullptr ? ClipId::none : defs::find_loop(*rig_, token);
}

ClipId ClipFinder::find_loop(const Value& token) const {
    return token.text == "none" ? ClipId::none : warn_if_none(find_loop(token.text), token);
}

ClipId ClipFinder::warn_if_none(ClipId clip, const Value& token) const {
    if (rig_ != nullptr && clip == ClipId::none && findings_->has_room(Severity::warning, token)) {
        findings_->warn(token,
                        fmt::format("the model has no clip for \"{}\"; {}", token.text,
                                    suggestion(token.text, names_in(rig_->clips, &world::Clip::name))));
    }
    return clip;
}

ClipId ClipFinder::find(const Value* token, std::string_view usual) const {
    return token != nullptr ? find(*token) : find(usual);
}

} // namespace skerry::enemy::defs
