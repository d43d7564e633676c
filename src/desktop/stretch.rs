//! A picture of any size, to be stretched over the screen. wgpu's own blitter would load the screen first.

use glam::UVec2;
use wgpu::{BindingResource, FilterMode, TextureFormat, TextureUsages, TextureView};

use super::Gpu;
use crate::tube::texture;

pub(super) struct Stretched {
    pub view: TextureView,
    pub size: UVec2,
    pipeline: wgpu::RenderPipeline,
    sources: wgpu::BindGroup,
}

impl Stretched {
    pub(super) fn new(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        let (device, usage) = (&gpu.device, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING);
        let view = texture(device, "stretched", size, format, usage);
        let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/engine/stretch.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("stretch"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() });
        let sources = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&sampler) },
            ],
        });
        Self { view, size, pipeline, sources }
    }

    pub(super) fn show(&self, gpu: &Gpu, screen: &TextureView) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        // SAFETY: the one triangle covers the screen, with no blending.
        let load = wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let target = wgpu::RenderPassColorAttachment { view: screen, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.sources, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
