/** The console's views for those who answer for the assistant. */
const view = (id, label, icon, role = "supervisor", module = id) => ({ id, label, icon, role, group: "Oversight", load: () => import(`./${module}.js`) });

export const OVERSIGHT = [
  view("insights", "Insights", "chart"),
  view("trail", "Trail", "chat", "supervisor", "conversations"),
  view("approvals", "Approvals", "check"),
  view("customers", "Customers", "people", "rep"),
  view("audit", "Monthly audit", "list"),
  view("privacy", "Privacy", "shield"),
];
