<script setup lang="ts">
import 'agent-sheet';
import type { Column, Row } from 'agent-sheet';
import { computed, ref, shallowRef } from 'vue';

const COLUMNS: Column[] = [
  { id: 'item', header: 'Item' },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
];
const FIRST_ROWS: Row[] = [
  { id: 'tea', item: 'Tea', price: 100 },
  { id: 'jam', item: 'Jam', price: 40 },
];

// Shallow, so that Vue wraps no row in a proxy.
const rows = shallowRef(FIRST_ROWS);
const theme = ref<'light' | 'dark'>('light');
const total = computed(() => rows.value.reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0));
</script>

<template>
  <p>
    Total: <output>{{ total }}</output>
    <button @click="rows = [...rows, { id: Date.now(), item: 'Cola', price: 20 }]">Add a product</button>
    <button @click="rows = FIRST_ROWS">Reset</button>
    <button @click="theme = theme === 'dark' ? 'light' : 'dark'">Switch theme</button>
  </p>
  <sheet-grid :columns="COLUMNS" :rows="rows" :theme="theme" @grid-change="rows = $event.currentTarget.rows" />
  <agent-chat provider="demo" :theme="theme" />
</template>
