#include "shared/replica/model_codec.hpp"

namespace skerry::replica {
namespace {

constexpr std::int32_t highest_hz = 100'000;
/// A client synthesises each sound whole.
constexpr std::int32_t longest_sound_milliseconds = 10'000;

Offset<proto::Part> write_part(Builder& builder, const world::Part& part) {
    const auto points = write_all(builder, part.points, [](Vec2 point) { return to_wire(point); });
    const auto only_in = write_all(builder, part.only_in, raw<world::ClipId>);
    const auto hidden_in = write_all(builder, part.hidden_in, raw<world::ClipId>);
    const proto::Vec2 at = to_wire(part.at);
    const proto::Vec2 radii = to_wire(part.radii);
    const proto::Colour colour = to_wire(part.colour);
    return proto::CreatePart(builder, to_wire<proto::PartShape>(part.shape), &at, &radii, points, part.width,
                             &colour, part.outlined, part.mirrored, to_wire<proto::PartMotion>(part.motion),
                             part.amount.permille, part.rate.permille, only_in, hidden_in);
}

world::Part read_part(Reader& reader, const proto::Part& wire, std::size_t clip_count) {
    const auto clip = [&](std::uint8_t index) {
        reader.require(index < clip_count, "a part names a clip that its model lacks");
        return world::ClipId{index};
    };
    return {.shape = known<world::PartShape>(wire.shape()),
            .at = reader.vec(*wire.at()),
            .radii = reader.vec(*wire.radii()),
            .points = reader.all(wire.points(), [&](const proto::Vec2* point) { return reader.vec(*point); }),
            .width = reader.length(wire.width()),
            .colour = from_wire(wire.colour()),
            .outlined = wire.outlined(),
            .mirrored = wire.mirrored(),
            .motion = known<world::PartMotion>(wire.motion()),
            .amount = reader.ratio(wire.amount()),
            .rate = reader.ratio(wire.rate()),
            .only_in = reader.all(wire.only_in(), clip),
            .hidden_in = reader.all(wire.hidden_in(), clip)};
}

Offset<proto::Sound> write_sound(Builder& builder, world::SoundCue cue, const world::Sound& sound) {
    return proto::CreateSound(builder, to_wire<proto::SoundCue>(cue), to_wire<proto::Wave>(sound.wave),
                              sound.from_hz, sound.to_hz, sound.milliseconds, sound.volume.permille,
                              sound.noise.permille);
}

world::Sound read_sound(Reader& reader, const proto::Sound& wire) {
    return {.wave = known<world::Wave>(wire.wave()),
            .from_hz = reader.in(wire.from_hz(), {1, highest_hz}, "pitch"),
            .to_hz = reader.in(wire.to_hz(), {1, highest_hz}, "pitch"),
            .milliseconds = reader.in(wire.milliseconds(), {1, longest_sound_milliseconds}, "sound length"),
            .volume = {reader.in(wire.volume(), {0, 1000}, "volume")},
            .noise = {reader.in(wire.noise(), {0, 1000}, "noise")}};
}

} // namespace

Offset<proto::Model> write(Builder& builder, const world::Model& model) {
    const auto id = builder.CreateString(model.id);
    const auto look =
        write_all(builder, model.look, [&](const world::Part& part) { return write_part(builder, part); });
    const auto clips = write_all(builder, model.clips, [&](const world::Clip& clip) {
        return proto::CreateClipDirect(builder, clip.name.c_str(), clip.length.count);
    });
    std::vector<Offset<proto::Sound>> sounds;
    for (std::size_t cue = 0; cue < model.sounds.size(); ++cue) {
        if (model.sounds[cue]) {
            sounds.push_back(write_sound(builder, static_cast<world::SoundCue>(cue), *model.sounds[cue]));
        }
    }
    return proto::CreateModel(builder, id, model.scale.permille, look, clips, builder.CreateVector(sounds));
}

world::Model read(Reader& reader, const proto::Model& wire) {
    world::Model model{.id = reader.text(wire.id()), .scale = reader.ratio(wire.scale())};
    model.clips = reader.all(wire.clips(), [&](const proto::Clip* clip) {
        reader.require(clip->length() > 0, "a clip has no length");
        return world::Clip{reader.text(clip->name()), reader.duration(clip->length())};
    });
    model.look = reader.all(
        wire.look(), [&](const proto::Part* part) { return read_part(reader, *part, model.clips.size()); });
    for (const proto::Sound* sound : reader.all(wire.sounds(), std::identity{})) {
        if (index_of(sound->cue()) < model.sounds.size()) {
            model.sounds[index_of(sound->cue())] = read_sound(reader, *sound);
        }
    }
    return model;
}

} // namespace skerry::replica
