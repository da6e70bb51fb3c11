/** The console's views for those who answer for the assistant. */
const view = (id, label, icon, role = "supervisor") => ({ id, label, icon, role, group: "Oversight", load: () => import(`./${id}.js`) });

export const OVERSIGHT = [
  view("insights", "Insights", "chart"),
  view("trail", "Trail", "chat"),
  view("approvals", "Approvals", "check"),
  view("customers", "Customers", "people", "rep"),
  view("audit", "Monthly audit", "list"),
  view("privacy", "Privacy", "shield"),
];
