//! The bind groups that every program has: 0 is the uniforms, 1 and 2 are textures that it reads, and 3 is pictures.

use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, Device, TextureView};

use super::{
    effects::MOST_PICTURES,
    targets::{PHOSPHOR, layer},
};

/// The textures in group 1, and in group 2.
const SOURCES: usize = 4;

pub(super) struct Layouts {
    pub uniforms: BindGroupLayout,
    pub sources: BindGroupLayout,
    pub pictures: BindGroupLayout,
    /// Fills each place that has no texture.
    pub nothing: TextureView,
}

impl Layouts {
    pub(super) fn new(device: &Device) -> Self {
        let layout = |kinds: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        Self {
            uniforms: layout(&[uniform, uniform, uniform, sampler, sampler, uniform, uniform]),
            sources: layout(&[texture; SOURCES]),
            pictures: layout(&[texture; MOST_PICTURES]),
            nothing: layer(device, "nothing", UVec2::ONE, PHOSPHOR),
        }
    }

    pub(super) fn bind_sources(&self, device: &Device, views: &[TextureView]) -> BindGroup {
        bind(device, &self.sources, self.filled(views).take(SOURCES))
    }

    pub(super) fn bind_pictures(&self, device: &Device, views: &[TextureView]) -> BindGroup {
        bind(device, &self.pictures, self.filled(views).take(MOST_PICTURES))
    }

    fn filled<'a>(&'a self, views: &'a [TextureView]) -> impl Iterator<Item = BindingResource<'a>> {
        views.iter().chain(std::iter::repeat(&self.nothing)).map(BindingResource::TextureView)
    }
}

pub(super) fn bind<'a>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
